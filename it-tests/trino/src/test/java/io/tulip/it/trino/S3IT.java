package io.tulip.it.trino;

import static io.tulip.it.trino.Engines.S3;
import static io.tulip.it.trino.Engines.hive;
import static io.tulip.it.trino.Engines.refusal;
import static io.tulip.it.trino.Engines.trino;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.it.s3.FaultyLink.Fault;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Trino's own S3 file system, on a table that Hive writes there in stripes. */
class S3IT {
  private static final String TABLE = "on_s3.default.stored";
  private static final String DIGEST =
      "SELECT count(*), sum(n), max(md5(to_utf8(id))) FROM " + TABLE;

  @BeforeAll
  static void write() throws Exception {
    hive(
        "CREATE TABLE stored (seq int, id string) PARTITIONED BY (ds string) STORED AS TULIP LOCATION '%s/stored'"
            .formatted(S3.createBucket()));
    hive(
        "INSERT INTO stored PARTITION (ds='a') SELECT pos, md5(string(pos)) FROM (SELECT posexplode(split(space(199999), ' '))) t");
    hive("ALTER TABLE stored CHANGE COLUMN seq n bigint");
    hive("INSERT INTO stored PARTITION (ds='b') VALUES (5000000000, 'last')");
    Map<String, String> s3a = S3.settings();
    Engines.createCatalog(
        "on_s3",
        "tulip",
        Map.of(
            "fs.hadoop.enabled", "false",
            "fs.s3.enabled", "true",
            "s3.endpoint", s3a.get("fs.s3a.endpoint"),
            "s3.region", s3a.get("fs.s3a.endpoint.region"),
            "s3.path-style-access", "true",
            "s3.aws-access-key", s3a.get("fs.s3a.access.key"),
            "s3.aws-secret-key", s3a.get("fs.s3a.secret.key")));
  }

  @AfterEach
  void mendTheLink() {
    S3.link.reset();
  }

  @Test
  void throttledAndDroppedRequestsChangeNoAnswer() {
    List<String> answer = trino(DIGEST);
    assertThat(answer.get(0)).startsWith("200001|24999900000|");

    S3.link.spoilOneIn(3, new Random(21));
    assertThat(trino(DIGEST)).isEqualTo(answer);
    assertThat(S3.link.faults).hasPositiveValue();
  }

  @Test
  void aLookupFetchesLittle() {
    trino(DIGEST);
    long whole = S3.link.bytesReceived.getAndSet(0);

    assertThat(
            trino(
                "SELECT n FROM %s WHERE id = lower(to_hex(md5(to_utf8('77777'))))"
                    .formatted(TABLE)))
        .containsExactly("77777");
    assertThat(S3.link.bytesReceived).hasValueLessThan(whole / 2);
  }

  @Test
  void aFileThatIsReplacedWhileItIsReadIsNotTakenForDamaged() throws Exception {
    hive(
        "CREATE TABLE raced (id string) STORED AS TULIP LOCATION '%s/raced' TBLPROPERTIES ('tulip.on.corrupt'='skip')"
            .formatted(S3.createBucket()));
    String overwrite =
        "INSERT OVERWRITE TABLE raced SELECT md5(string(pos + %d)) FROM (SELECT posexplode(split(space(%1$d), ' '))) t";
    hive(overwrite.formatted(50_000));
    var reads = new AtomicInteger();
    // The first read is of the footer.
    S3.link.policy =
        request -> {
          if (request.matches("(?s)GET \\S*/raced/000000_0 .*") && reads.incrementAndGet() == 2) {
            hive(overwrite.formatted(60_000));
          }
          return Fault.NONE;
        };
    trino("SET SESSION on_s3.statistics_enabled = false");

    assertThat(refusal("SELECT max(id) FROM on_s3.default.raced"))
        .contains("raced/000000_0", "read the directory again");
  }

  @Test
  void aRefusalNamesThePath() {
    S3.link.policy = request -> request.contains("/000000_0") ? Fault.FORBIDDEN : Fault.NONE;

    assertThat(refusal("SELECT max(n) FROM " + TABLE)).contains("/stored/ds=", "000000_0");
  }
}
