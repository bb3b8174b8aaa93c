package io.tulip.it.hive;

import static io.tulip.it.hive.SecureCluster.ADA;
import static io.tulip.it.hive.SecureCluster.REALM;
import static io.tulip.it.hive.SecureCluster.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.it.data.ClusterUser;
import io.tulip.it.data.Outcome;
import io.tulip.it.data.SlowConvert;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The script, on an HDFS and a HiveServer2 that take only Kerberos. */
@Tag("slow")
class KerberosIT {
  private static final String NO_TICKET = "there is no valid Kerberos ticket. Run kinit";
  private static final String SET_UGI = "hive.metastore.execute.setugi";

  @Order(1)
  @RegisterExtension
  static final SecureCluster cluster = new SecureCluster();

  @Order(2)
  @RegisterExtension
  static final RemoteMetastore metastore = new RemoteMetastore(Map.of(SET_UGI, "false"));

  @Order(3)
  @RegisterExtension
  static final RemoteHiveServer server =
      new RemoteHiveServer(
          metastore,
          Map.of(
              "fs.defaultFS",
              "file:///",
              SET_UGI,
              "false",
              "hive.server2.authentication",
              "KERBEROS",
              "hive.server2.authentication.kerberos.principal",
              SERVICE,
              "hive.server2.authentication.kerberos.keytab",
              cluster.file("service.keytab").toString()),
          cluster::admit);

  @TempDir Path directory;
  private ClusterUser stranger;
  private ClusterUser byTicket;
  private ClusterUser byKeytab;

  @BeforeEach
  void logIn() throws Exception {
    stranger =
        ClusterUser.in(directory)
            .with("HADOOP_CONF_DIR", cluster.file("conf"))
            .with("KRB5_CONFIG", cluster.file("krb5.conf"))
            .with("KRB5CCNAME", directory.resolve("no-tickets"));
    cluster.kinit(directory.resolve("tickets"), Duration.ofHours(1));
    byTicket = stranger.with("KRB5CCNAME", "FILE:" + directory.resolve("tickets"));
    byKeytab = stranger.with("KRB5PRINCIPAL", ADA).with("KRB5KEYTAB", cluster.file("ada.keytab"));
    Files.writeString(directory.resolve("in.jsonl"), "{\"n\":1}\n{\"n\":2}\n");
  }

  @Test
  void aTicketWritesWhatAKeytabReads() throws Exception {
    byTicket.tulip("convert", "in.jsonl", "-o", "hdfs:///ada/n.tulip").succeeded();

    assertThat(byKeytab.tulip("cat", "hdfs:///ada/n.tulip").lines())
        .containsExactly("{\"n\":1}", "{\"n\":2}");
  }

  @Test
  void theEmbeddedHiveWritesAndReadsATableOnTheCluster() throws Exception {
    String script =
        """
        CREATE EXTERNAL TABLE far (n int) STORED AS TULIP LOCATION 'hdfs:///ada/far';
        INSERT INTO far VALUES (1), (2), (2);
        SELECT n, count(*) FROM far GROUP BY n ORDER BY n
        """;

    assertThat(byTicket.tulip("sql", "-e", script, "--format", "tsv").lines())
        .containsExactly("1\t1", "2\t2");
  }

  @Test
  void withoutATicketTheEmbeddedHiveHasOnlyItsOwnTables() throws Exception {
    String script =
        """
        CREATE TABLE near STORED AS TULIP AS SELECT 7 AS n;
        SELECT * FROM near;
        CREATE EXTERNAL TABLE far (n int) STORED AS TULIP LOCATION 'hdfs:///ada/far'
        """;

    var outcome = stranger.tulip("sql", "-e", script, "--format", "tsv");

    assertThat(outcome.failure()).contains("/ada/far: " + NO_TICKET).hasLineCount(1);
    assertThat(outcome.out()).isEqualTo("7\n");
  }

  @Test
  void aServerKnowsTheUserByTicketOrKeytabWithNoSiteFiles() throws Exception {
    for (ClusterUser user : List.of(byTicket, byKeytab)) {
      assertThat(
              user.with("HADOOP_CONF_DIR", "")
                  .tulip("sql", "--url", url(), "-e", "SELECT logged_in_user()", "--format", "tsv")
                  .lines())
          .containsExactly("ada");
    }
  }

  @Test
  void aMissingTicketIsOneLine() throws Exception {
    assertThat(stranger.tulip("cat", "hdfs:///ada/n.tulip").failure())
        .contains("/ada/n.tulip: " + NO_TICKET)
        .hasLineCount(1);
    assertThat(stranger.tulip("sql", "--url", url(), "-e", "SELECT 1").failure())
        .contains(url() + ": there is no valid Kerberos ticket for the server")
        .hasLineCount(1);
  }

  @Test
  void aTicketThatExpiresDuringAWriteOrBeforeIsOneLineAndShowsNoFile() throws Exception {
    Path conf = directory.resolve("conf");
    FileUtils.copyDirectory(cluster.file("conf").toFile(), conf.toFile());
    // Or the connection, which needs no ticket once it is open, would outlast the test.
    Path site = conf.resolve("hdfs-site.xml");
    Files.writeString(
        site,
        Files.readString(site)
            .replace(
                "</configuration>",
                "<property><name>ipc.client.connection.maxidletime</name><value>200</value></property></configuration>"));
    Path cache = directory.resolve("brief");
    // This KDC would let the name node's ticket outlive the one that it was got with.
    Path realm =
        Files.writeString(
            directory.resolve("krb5.conf"),
            Files.readString(cluster.file("krb5.conf"))
                .replace("[libdefaults]", "[libdefaults]\nticket_lifetime = 2s"));
    ClusterUser brief =
        stranger.with("KRB5CCNAME", cache).with("HADOOP_CONF_DIR", conf).with("KRB5_CONFIG", realm);
    Instant end = cluster.kinit(cache, Duration.ofSeconds(10)).plusSeconds(3);
    String output = "hdfs:///ada/late/n.tulip";

    Outcome during =
        SlowConvert.run(
            brief, output, () -> Thread.sleep(Duration.between(Instant.now(), end).toMillis()));

    for (Outcome outcome : List.of(during, brief.tulip("convert", "in.jsonl", "-o", output))) {
      assertThat(outcome.failure()).contains("/ada/late/n.tulip: " + NO_TICKET).hasLineCount(1);
    }
    assertThat(byKeytab.tulip("cat", output).failure()).contains("no such file");
  }

  @Test
  void aKeytabOfSomeoneElseIsOneLine() throws Exception {
    Path keytab = cluster.file("service.keytab");

    assertThat(byKeytab.with("KRB5KEYTAB", keytab).tulip("cat", "hdfs:///ada/n.tulip").failure())
        .contains("cannot log in as " + ADA, keytab.toString(), "has no key for that principal")
        .hasLineCount(1);
  }

  @Test
  void aKdcThatIsDownIsOneLine() throws Exception {
    // It holds a port, and refuses connections.
    try (var closed = new Socket()) {
      closed.bind(new InetSocketAddress(Server.HOST, 0));
      String realm =
          Files.readString(cluster.file("krb5.conf"))
              .replaceFirst(":\\d+", ":" + closed.getLocalPort());
      Path file = Files.writeString(directory.resolve("krb5.conf"), realm);

      assertThat(byTicket.with("KRB5_CONFIG", file).tulip("cat", "hdfs:///ada/n.tulip").failure())
          .contains("/ada/n.tulip: no Kerberos KDC answers")
          .hasLineCount(1);
    }
  }

  @Test
  void aRefusedLoginShowsNoSecretOfTheUrlInItsTrace() throws Exception {
    String url = url() + ";password=hush1;trustStorePassword=hush2?fs.s3a.secret.key=hush3";

    assertThat(stranger.tulip("sql", "--debug", "--url", url, "-e", "SELECT 1").failure())
        .contains("password=***", "org.apache.hive.jdbc.HiveConnection")
        .doesNotContain("hush");
  }

  private static String url() {
    return server.url().replace(Server.HOST, "localhost") + "/;principal=service/_HOST@" + REALM;
  }
}
