package io.tulip.it.launcher;

import static io.tulip.it.data.ClusterUser.writeSite;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.storage.Draft;
import io.tulip.core.storage.Place;
import io.tulip.hadoop.HadoopPlace;
import io.tulip.it.data.ClusterUser;
import io.tulip.it.data.NumberFiles;
import io.tulip.it.data.SlowConvert;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.MiniDFSNNTopology;
import org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The script, on a name service of two name nodes that only the site files describe. */
@Tag("slow")
class ClusterIT {
  private static final String[] NUMBERS = {"{\"n\":1}", "{\"n\":2}", "{\"n\":3}"};
  private static final Map<String, String> SITE = new HashMap<>();
  private static MiniDFSCluster cluster;
  private static int active;

  @TempDir Path directory;
  private Path conf;
  private ClusterUser user;

  @BeforeAll
  static void start(@TempDir Path data) throws IOException {
    cluster =
        new MiniDFSCluster.Builder(new Configuration(), data.toFile())
            .nnTopology(MiniDFSNNTopology.simpleHATopology())
            .build();
    cluster.transitionToActive(active);
    SITE.put("fs.defaultFS", "hdfs://pond");
    SITE.put("fs.viewfs.mounttable.lake.link./mounted", "hdfs://pond/real");
    SITE.put("fs.s3a.secret.key", "hush");
    SITE.put("dfs.nameservices", "pond");
    SITE.put("dfs.ha.namenodes.pond", "n0,n1");
    SITE.put(
        "dfs.client.failover.proxy.provider.pond", ConfiguredFailoverProxyProvider.class.getName());
    for (int i = 0; i < 2; i++) {
      SITE.put("dfs.namenode.rpc-address.pond.n" + i, "127.0.0.1:" + cluster.getNameNodePort(i));
    }
    NumberFiles.fill(place("hdfs://pond/logs/page_views"));
    NumberFiles.fill(place("hdfs://pond/real/numbers"));
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @BeforeEach
  void configure() throws IOException {
    conf = writeSite(directory.resolve("my conf/core-site.xml"), SITE);
    user = ClusterUser.in(directory).with("HADOOP_CONF_DIR", conf);
    Files.write(directory.resolve("in.jsonl"), List.of(NUMBERS));
  }

  @Test
  void aPathFollowsTheNameServiceAcrossAFailover() throws Exception {
    assertThat(user.tulip("table", "ddl", "hdfs:///logs/page_views").succeeded().out())
        .contains("LOCATION 'hdfs://pond/logs/page_views'");

    failOver();

    user.tulip("convert", "in.jsonl", "-o", "hdfs:///out/n.tulip").succeeded();
    assertThat(user.tulip("cat", "hdfs://pond/out/n.tulip").lines()).containsExactly(NUMBERS);
  }

  @Test
  void aWriteGoesOnAcrossAFailover() throws Exception {
    Place moved = place("hdfs://pond/moved");

    SlowConvert.run(
            user,
            moved + "/n.tulip",
            () -> {
              assertThat(NumberFiles.names(moved)).singleElement().asString().endsWith(".draft");
              failOver();
            })
        .succeeded();

    assertThat(NumberFiles.names(moved)).containsExactly("n.tulip");
    assertThat(NumberFiles.in(moved)).hasSize(SlowConvert.ROWS);
  }

  @Test
  void aWriteThatLosesItsLastNameNodeIsOneLineAndLeavesTheOldFile() throws Exception {
    writeSite(conf.resolve("hdfs-site.xml"), Map.of("dfs.client.failover.max.attempts", "2"));
    Place lost = place("hdfs://pond/lost");
    NumberFiles.write(lost.child("n.tulip"), 7);
    try {
      assertThat(
              SlowConvert.run(user, lost + "/n.tulip", () -> cluster.transitionToStandby(active))
                  .failure())
          .startsWith("tulip: hdfs://pond/lost/n.tulip: no active name node answers")
          .hasLineCount(1);
    } finally {
      cluster.transitionToActive(active);
    }
    assertThat(NumberFiles.in(lost)).containsExactly(7);
  }

  @Test
  void aWriteBeyondTheQuotaIsOneLineAndLeavesNothing() throws Exception {
    var full = new org.apache.hadoop.fs.Path("/full");
    cluster.getFileSystem(active).mkdirs(full);
    cluster.getFileSystem(active).setQuota(full, 100, 1);

    assertThat(user.tulip("convert", "in.jsonl", "-o", "hdfs://pond/full/n.tulip").failure())
        .startsWith("tulip: hdfs://pond/full/n.tulip: The DiskSpace quota of /full is exceeded")
        .hasLineCount(1);
    assertThat(place("hdfs://pond/full").list()).isEmpty();
  }

  @Test
  void theArchiveExpandsAWildcardInHadoopsClassPath() throws Exception {
    Path lib = Files.createDirectory(directory.resolve("lib"));
    try (var jar =
        FileSystems.newFileSystem(
            URI.create("jar:" + lib.resolve("site.jar").toUri()), Map.of("create", true))) {
      Files.copy(conf.resolve("core-site.xml"), jar.getPath("core-site.xml"));
    }
    var other =
        new ClusterUser(
            ArchiveIT.unpackIn(directory).resolve("tulip"),
            directory,
            ClusterUser.in(directory).with("HADOOP_CLASSPATH", lib + "/*").environment());

    assertThat(other.tulip("cat", "hdfs:///logs/page_views").lines()).containsExactly(NUMBERS);
  }

  @Test
  void aPathWithoutASchemeIsLocalAndLoadsNoHadoop() throws Exception {
    NumberFiles.write(Place.local(directory.resolve("logs/page_views/a")), 7);

    assertThat(
            user.with("TULIP_JAVA_OPTS", "-Xlog:class+load:file=classes")
                .tulip("cat", "logs/page_views")
                .lines())
        .containsExactly("{\"n\":7}");
    assertThat(directory.resolve("classes"))
        .content()
        .contains("io.tulip.cli.CatCommand")
        .doesNotContain("org.apache.hadoop.conf.Configuration ");
  }

  @Test
  void aMountTakesACommitAndACompaction() throws Exception {
    Files.writeString(directory.resolve("t.schema"), "t { n int }");

    user.tulip("schema", "apply", "t.schema", "--repo", "viewfs://lake/mounted/repo").succeeded();
    user.tulip("compact", "viewfs://lake/mounted/numbers").succeeded();

    assertThat(place("hdfs://pond/real/repo/t").list()).hasSize(1);
    assertThat(place("hdfs://pond/real/numbers").list())
        .filteredOn(file -> !file.isHidden())
        .hasSize(1);
    assertThat(NumberFiles.in(place("hdfs://pond/real/numbers"))).containsExactly(1, 2, 3);
  }

  @Test
  void throughAMountOneOfEightClaimsWinsAndARenameReplaces() throws Exception {
    Place file = place("viewfs://lake/mounted/raced/file");
    List<Callable<Boolean>> claims =
        IntStream.range(0, 8)
            .<Callable<Boolean>>mapToObj(
                i -> () -> Draft.claim(file, new byte[] {(byte) ('0' + i)}))
            .toList();
    ExecutorService threads = Executors.newFixedThreadPool(8);
    List<Future<Boolean>> results = threads.invokeAll(claims);
    threads.shutdown();
    String winner = file.readText().orElseThrow();
    for (int i = 0; i < 8; i++) {
      assertThat(results.get(i).get()).isEqualTo(winner.equals("" + i));
    }

    try (Draft draft = new Draft(file)) {
      draft.out().write('x');
      draft.publish();
    }
    assertThat(place("hdfs://pond/real/raced/file").readText()).contains("x");
    assertThat(NumberFiles.names(place("hdfs://pond/real/raced"))).containsExactly("file");
  }

  @Test
  void theEmbeddedHiveStaysAtHomeAndReachesTablesOnTheCluster() throws Exception {
    Path core = conf.resolve("core-site.xml");
    Files.writeString(
        core,
        Files.readString(core)
            .replaceAll("(<value>hdfs://pond</value>)<final>false", "$1<final>true"));
    assertThat(core).content().contains("<final>true");
    Map<String, String> elsewhere =
        Map.of(
            "hive.metastore.uris", "thrift://127.0.0.1:" + cluster.getNameNodePort(active),
            "metastore.warehouse.dir", "hdfs://pond/warehouse",
            "hive.metastore.warehouse.external.dir", "hdfs://pond/warehouse",
            "hive.execution.mode", "llap",
            "mapreduce.framework.name", "yarn",
            "tez.history.logging.service.class", "not.Here",
            "tez.runtime.compress.codec", "not.Here");
    for (String site : "hive hivemetastore hiveserver2 metastore mapred tez yarn".split(" ", -1)) {
      writeSite(conf.resolve(site + "-site.xml"), elsewhere);
    }
    List<String> before = NumberFiles.names(place("hdfs://pond/"));
    String script =
        """
        CREATE EXTERNAL TABLE views (n int) STORED AS TULIP LOCATION 'hdfs:///logs/page_views';
        CREATE EXTERNAL TABLE far (n int) STORED AS TULIP LOCATION 'viewfs://lake/mounted/far';
        CREATE TABLE near STORED AS TULIP AS SELECT n FROM views GROUP BY n;
        INSERT INTO far SELECT sum(n) FROM near;
        SELECT * FROM far
        """;

    assertThat(
            user.with("HIVE_CONF_DIR", conf).tulip("sql", "-e", script, "--format", "tsv").lines())
        .containsExactly("6");

    assertThat(NumberFiles.in(Place.local(directory.resolve("tulip-warehouse/tables/near"))))
        .containsExactly(1, 2, 3);
    assertThat(NumberFiles.in(place("hdfs://pond/real/far"))).containsExactly(6);
    assertThat(NumberFiles.names(place("hdfs://pond/"))).isEqualTo(before);
    assertThat(directory.resolve("tulip-warehouse/logs/hive.log"))
        .content()
        .isNotEmpty()
        .doesNotContain("hush");
  }

  @Test
  void aNameServiceThatIsUnknownOrNotConfiguredIsOneLine() throws Exception {
    assertThat(user.tulip("cat", "hdfs://puddle/logs").failure())
        .startsWith("tulip: hdfs://puddle/logs: unknown host or name service")
        .hasLineCount(1);
    assertThat(ClusterUser.in(directory).tulip("cat", "hdfs:///logs").failure())
        .containsPattern("^tulip: hdfs:/+logs: .*HADOOP_CONF_DIR")
        .hasLineCount(1);
  }

  @Test
  void aNameServiceWithNoActiveNodeIsOneLine() throws Exception {
    writeSite(conf.resolve("hdfs-site.xml"), Map.of("dfs.client.failover.max.attempts", "2"));
    cluster.transitionToStandby(active);
    try {
      assertThat(user.tulip("table", "ddl", "hdfs://pond/logs").failure())
          .startsWith("tulip: hdfs://pond/logs: no active name node answers")
          .hasLineCount(1);
    } finally {
      cluster.transitionToActive(active);
    }
  }

  @Test
  void aRefusedWriteIsOneLineAndLeavesNothing() throws Exception {
    ClusterUser eve = user.with("HADOOP_USER_NAME", "eve");

    assertThat(eve.tulip("convert", "in.jsonl", "-o", "hdfs://pond/logs/n.tulip").failure())
        .startsWith("tulip: hdfs://pond/logs/n.tulip: Permission denied: user=eve, access=WRITE")
        .hasLineCount(1);
    assertThat(NumberFiles.names(place("hdfs://pond/logs"))).containsExactly("page_views");
  }

  private static void failOver() throws IOException {
    cluster.transitionToStandby(active);
    active = 1 - active;
    cluster.transitionToActive(active);
  }

  private static Place place(String uri) throws IOException {
    var settings = new Configuration();
    SITE.forEach(settings::set);
    return HadoopPlace.of(new org.apache.hadoop.fs.Path(uri), settings);
  }
}
