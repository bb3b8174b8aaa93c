package io.tulip.it.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Stands between S3's client and its server on loopback. It counts requests, and delays or spoils
 * some.
 */
public final class FaultyLink {
  private static final Pattern REQUEST =
      Pattern.compile("(GET|HEAD|PUT|POST|DELETE) /\\S* HTTP/1.1\r\n");
  private static final String ANSWER =
      "HTTP/1.1 %d No\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";

  /** What happens to one request. */
  public enum Fault {
    NONE,
    THROTTLED,
    FORBIDDEN,
    /** The server never sees it. */
    DROPPED,
    /** The server carries it out, and the client never hears. */
    UNANSWERED,
    /** The server gets it without its condition, like one that knows of none. */
    UNCONDITIONAL
  }

  public final AtomicInteger requests = new AtomicInteger();
  public final AtomicInteger faults = new AtomicInteger();
  public final AtomicLong bytesReceived = new AtomicLong();
  public final AtomicInteger mostAtOnce = new AtomicInteger();

  /** Is given each request's first line and headers. */
  public volatile Function<String, Fault> policy = request -> Fault.NONE;

  public volatile int delayMillis;
  private final AtomicInteger delayed = new AtomicInteger();
  private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());

  FaultyLink(int serverPort) throws IOException {
    inBackground(
        () -> {
          while (true) {
            Socket client = listener.accept();
            var exchange =
                new Exchange(client, new Socket(InetAddress.getLoopbackAddress(), serverPort));
            inBackground(exchange::sendRequests);
            inBackground(exchange::sendAnswers);
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  /** Spoils about one request in so many, in each way that a network or a busy store does. */
  public void spoilOneIn(int count, Random random) {
    List<Fault> kinds = List.of(Fault.THROTTLED, Fault.DROPPED, Fault.UNANSWERED);
    policy =
        request ->
            random.nextInt(count) == 0 ? kinds.get(random.nextInt(kinds.size())) : Fault.NONE;
  }

  public void reset() {
    policy = request -> Fault.NONE;
    delayMillis = 0;
    Stream.of(requests, faults, mostAtOnce).forEach(counter -> counter.set(0));
    bytesReceived.set(0);
  }

  private static void inBackground(Callable<?> work) {
    Thread thread = new Thread(new FutureTask<>(work));
    thread.setDaemon(true);
    thread.start();
  }

  private final class Exchange {
    private final Socket client;
    private final Socket server;
    private volatile boolean swallowsAnswer;

    Exchange(Socket client, Socket server) throws IOException {
      this.client = client;
      this.server = server;
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
    }

    Void sendRequests() throws Exception {
      byte[] buffer = new byte[1 << 16];
      try (client;
          server) {
        for (int length; (length = client.getInputStream().read(buffer)) > 0; ) {
          String text = new String(buffer, 0, length, ISO_8859_1);
          Fault fault = REQUEST.matcher(text).lookingAt() ? begin(text) : Fault.NONE;
          if (fault == Fault.THROTTLED || fault == Fault.FORBIDDEN) {
            client
                .getOutputStream()
                .write(ANSWER.formatted(fault == Fault.THROTTLED ? 503 : 403).getBytes(ISO_8859_1));
            break;
          } else if (fault == Fault.DROPPED) {
            break;
          }
          swallowsAnswer |= fault == Fault.UNANSWERED;
          text =
              fault == Fault.UNCONDITIONAL
                  ? text.replaceFirst("(?im)^If-(None-)?Match: .*\r\n", "")
                  : text;
          server.getOutputStream().write(text.getBytes(ISO_8859_1));
        }
      }
      return null;
    }

    Void sendAnswers() throws IOException {
      byte[] buffer = new byte[1 << 16];
      try (client;
          server) {
        for (int length; (length = server.getInputStream().read(buffer)) > 0; ) {
          if (swallowsAnswer
              && !new String(buffer, 0, length, ISO_8859_1).startsWith("HTTP/1.1 100")) {
            break;
          }
          bytesReceived.addAndGet(length);
          client.getOutputStream().write(buffer, 0, length);
        }
      }
      return null;
    }

    private Fault begin(String request) throws InterruptedException {
      requests.incrementAndGet();
      mostAtOnce.accumulateAndGet(delayed.incrementAndGet(), Math::max);
      Thread.sleep(delayMillis);
      delayed.decrementAndGet();
      Fault fault = policy.apply(request);
      faults.addAndGet(fault == Fault.NONE ? 0 : 1);
      return fault;
    }
  }
}
