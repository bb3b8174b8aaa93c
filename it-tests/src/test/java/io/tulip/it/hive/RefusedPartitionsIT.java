package io.tulip.it.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.storage.Place;
import io.tulip.tables.load.Partitioning;
import io.tulip.tables.load.SchemaChoice;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.MetaStorePreEventListener;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.events.PreAddPartitionEvent;
import org.apache.hadoop.hive.metastore.events.PreEventContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Ingestion into partitions that the metastore will not have. */
@Tag("slow")
class RefusedPartitionsIT {
  @RegisterExtension
  static final TestHive hive =
      new TestHive(
          Map.of(
              "hive.metastore.partition.name.whitelist.pattern",
              "[a-z]*",
              "hive.metastore.pre.event.listeners",
              Veto.class.getName()));

  /** A site's own rule, such as an authorizer has. */
  public static final class Veto extends MetaStorePreEventListener {
    static final AtomicInteger LEFT = new AtomicInteger();

    public Veto(Configuration conf) {
      super(conf);
    }

    @Override
    public void onEvent(PreEventContext event) throws MetaException {
      if (event instanceof PreAddPartitionEvent && LEFT.getAndDecrement() > 0) {
        throw new MetaException("not today");
      }
    }
  }

  @Test
  void oneThatIsRefusedForGoodHoldsUpNoOtherAndCanBeGivenUp() throws Exception {
    Place table = Place.local(hive.table("picky").directory());
    for (int run = 0; run < 2; run++) {
      assertThatThrownBy(() -> ingest("picky", "a", "b!", "c"))
          .hasMessageContainingAll(table + "/p=b!: ", "picky/p=b!", "whitelist pattern");
      assertThat(hive.run("SELECT p FROM picky")).containsExactlyInAnyOrder("a", "c");
    }
    ingest("picky", "d");
    Place notes = table.child("_tulip").child("ingest").child("unlisted");
    assertThat(notes.list()).hasSize(1);

    table.child("p=b!").deleteWhole();
    ingest("picky", "e");

    assertThat(hive.run("SELECT p FROM picky")).containsExactlyInAnyOrder("a", "c", "d", "e");
    assertThat(notes.list()).isEmpty();
  }

  @Test
  void oneThatIsRefusedForAWhileIsAddedByTheNextRunOfAnyInput() throws Exception {
    ingest("vetoed", "a");
    Veto.LEFT.set(Integer.MAX_VALUE);
    try {
      assertThatThrownBy(() -> ingest("vetoed", "b")).hasMessageContaining("not today");
      ingest("vetoed", "a", "a");
    } finally {
      Veto.LEFT.set(0);
    }

    ingest("vetoed", "c");

    assertThat(hive.run("SELECT p FROM vetoed WHERE p > 'a'")).containsExactlyInAnyOrder("b", "c");
    assertThat(ingest("vetoed", "b")).singleElement().asString().startsWith("Skipped b.json");
  }

  @Test
  void aRefusalEarlyInARunDoesNotFailItIfThePartitionIsAddedLater() throws Exception {
    Veto.LEFT.set(Integer.MAX_VALUE);
    assertThatThrownBy(() -> ingest("relenting", "a")).hasMessageContaining("not today");
    Veto.LEFT.set(1);

    ingest("relenting", "b", "a");

    assertThat(hive.run("SELECT p FROM relenting")).containsExactlyInAnyOrder("a", "a", "b");
  }

  @Test
  void aNameThatIsTooLongIsRefusedBeforeTheCommit() throws Exception {
    hive.execute(
        "CREATE TABLE deep (n int) PARTITIONED BY (a string, b string, c string, d string) STORED AS TULIP");

    assertThatThrownBy(() -> ingestDeep("x".repeat(200)))
        .hasMessageContaining("more than 767 characters");
    ingestDeep("x");

    assertThat(hive.run("SELECT * FROM deep")).containsExactly("1|x|x|x|x");
  }

  private static void ingestDeep(String value) throws Exception {
    Map<String, String> fixed = Map.of("a", value, "b", value, "c", value, "d", value);
    by(new Partitioning(fixed, Map.of())).run("deep", "in.json", "{\"n\":1}");
  }

  private static List<String> ingest(String table, String... partitions) throws Exception {
    String lines =
        Stream.of(partitions).map("{\"key\":\"%s\"}\n"::formatted).collect(Collectors.joining());
    return by(new Partitioning(Map.of(), Map.of("p", "key")))
        .run(table, partitions[0] + ".json", lines);
  }

  private static Ingest by(Partitioning partitioning) {
    return new Ingest(hive.connection(), partitioning, SchemaChoice.Policy.EVOLVE, null);
  }
}
