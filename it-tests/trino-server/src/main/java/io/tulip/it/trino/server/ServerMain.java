package io.tulip.it.trino.server;

/** The JVM of a {@link TrinoServer}. It ends with its parent, however that ends. */
final class ServerMain {
  private ServerMain() {}

  public static void main(String[] arguments) throws Exception {
    var unused =
        ProcessHandle.current()
            .parent()
            .orElseThrow()
            .onExit()
            .thenRun(() -> Runtime.getRuntime().halt(0));
    // By name, since this is compiled with JDK 17.
    Class<?> server = Class.forName("io.trino.server.Server");
    server
        .getMethod("start", String.class)
        .invoke(
            server.getConstructor().newInstance(), server.getPackage().getImplementationVersion());
  }
}
