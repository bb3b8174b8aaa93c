package io.tulip.it.hive;

import static io.tulip.it.data.ClusterUser.writeSite;

import io.tulip.it.data.JavaProcess;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.kerby.KOptions;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.apache.kerby.kerberos.kerb.client.KrbClient;
import org.apache.kerby.kerberos.kerb.client.KrbOption;
import org.apache.kerby.kerberos.kerb.type.ticket.TgtTicket;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A KDC and a secure HDFS on loopback, in a process of their own: Hadoop's login is static. */
public final class SecureCluster implements BeforeAllCallback, AfterAllCallback {
  static final String REALM = "EXAMPLE.COM";
  static final String SERVICE = "service/localhost@" + REALM;
  static final String ADA = "ada@" + REALM;

  private final Server server = new Server("secure");
  private final int kdcPort = new Server("kdc").port;
  private final int nameNodePort = new Server("namenode").port;

  /** The servers: the ports of the KDC and the name node, and one to open when all is ready. */
  public static void main(String[] ports) throws Exception {
    Server.leaveNoOrphan();
    String krb5 = System.getProperty(MiniKdc.JAVA_SECURITY_KRB5_CONF);
    Properties settings = MiniKdc.createConf();
    settings.setProperty(MiniKdc.KDC_BIND_ADDRESS, Server.HOST);
    settings.setProperty(MiniKdc.KDC_PORT, ports[0]);
    settings.setProperty(MiniKdc.MIN_TICKET_LIFETIME, "0");
    var kdc = new MiniKdc(settings, new File("kdc"));
    kdc.start();
    // In place of its own, which leaves the look-ups in DNS on.
    System.setProperty(MiniKdc.JAVA_SECURITY_KRB5_CONF, krb5);
    kdc.createPrincipal(new File("service.keytab"), "service/localhost");
    kdc.createPrincipal(new File("ada.keytab"), "ada");

    var conf = new Configuration();
    conf.setBoolean("ignore.secure.ports.for.testing", true);
    conf.setBoolean("dfs.block.access.token.enable", true);
    conf.set("dfs.datanode.kerberos.principal", SERVICE);
    conf.set("dfs.web.authentication.kerberos.principal", SERVICE);
    conf.set("dfs.namenode.keytab.file", "service.keytab");
    conf.set("dfs.datanode.keytab.file", "service.keytab");
    MiniDFSCluster hdfs =
        new MiniDFSCluster.Builder(conf, new File("hdfs").getAbsoluteFile())
            .nameNodePort(Integer.parseInt(ports[1]))
            .build();
    var home = new org.apache.hadoop.fs.Path("/ada");
    hdfs.getFileSystem().mkdirs(home, new FsPermission("700"));
    hdfs.getFileSystem().setOwner(home, "ada", null);
    try (var ready =
        new ServerSocket(Integer.parseInt(ports[2]), 1, InetAddress.getLoopbackAddress())) {
      ready.accept().close();
    }
  }

  /** Puts a ticket of Ada's in a cache, and returns when it ends. */
  Instant kinit(Path cache, Duration life) throws KrbException {
    var kinit = new KrbClient();
    kinit.setKdcRealm(REALM);
    kinit.setKdcHost(Server.HOST);
    kinit.setKdcTcpPort(kdcPort);
    kinit.setAllowUdp(false);
    kinit.init();
    var request = new KOptions();
    request.add(KrbOption.CLIENT_PRINCIPAL, ADA);
    request.add(KrbOption.USE_KEYTAB, true);
    request.add(KrbOption.KEYTAB_FILE, file("ada.keytab").toFile());
    request.add(KrbOption.LIFE_TIME, (int) life.toSeconds());
    TgtTicket ticket = kinit.requestTgt(request);
    kinit.storeTicket(ticket, cache.toFile());
    return Instant.ofEpochMilli(ticket.getEncKdcRepPart().getEndTime().getTime());
  }

  /** One of krb5.conf, conf, service.keytab and ada.keytab. */
  Path file(String name) {
    return server.directory.resolve(name);
  }

  /** Makes a server's JVM a member of the realm. */
  void admit(ProcessBuilder java) {
    java.command().add(1, "-Djava.security.krb5.conf=" + file("krb5.conf"));
    java.environment().merge("CLASSPATH", File.pathSeparator + file("conf"), String::concat);
  }

  @Override
  public void beforeAll(ExtensionContext context) throws IOException, InterruptedException {
    Files.writeString(
        file("krb5.conf"),
        """
        [libdefaults]
          default_realm = %s
          dns_lookup_kdc = false
          dns_lookup_realm = false
          dns_canonicalize_hostname = false
          udp_preference_limit = 1
        [realms]
          %<s = {
            kdc = %s:%d
          }
        """
            .formatted(REALM, Server.HOST, kdcPort));
    writeSite(
        file("conf/core-site.xml"),
        Map.of(
            "fs.defaultFS",
            "hdfs://localhost:" + nameNodePort,
            "hadoop.security.authentication",
            "kerberos"));
    writeSite(
        file("conf/hdfs-site.xml"),
        Map.of(
            "dfs.namenode.kerberos.principal",
            SERVICE,
            "dfs.data.transfer.protection",
            "authentication"));
    ProcessBuilder command =
        JavaProcess.of(SecureCluster.class, kdcPort, nameNodePort, server.port);
    admit(command);
    server.start(command);
  }

  @Override
  public void afterAll(ExtensionContext context) throws InterruptedException {
    server.stop();
  }
}
