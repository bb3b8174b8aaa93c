package io.tulip.logger.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import io.tulip.core.TulipException;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.testing.OracleWriter;
import io.tulip.core.testing.RandomHistories;
import io.tulip.core.testing.RandomTypes;
import io.tulip.core.testing.RandomValues;
import io.tulip.core.testing.Reading;
import io.tulip.core.testing.Seeds;
import io.tulip.core.wire.WireBuffer;
import io.tulip.logger.Agreement;
import io.tulip.logger.Codec;
import io.tulip.logger.PageViews;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles what is generated, and runs it. */
class JavaExportTest {
  static final History AWKWARD =
      History.parse(
          """
      `*/ class` v1 {
        1: class int comment '*/ int x; /* \\\\u000a @deprecated <b> %s $name',
        2: user_name string, 3: username string, 4: `user name` string, 5: metadata boolean,
        6: `9` float, 7: `名前` date comment 'a\\nb "c" \\u0000', 8: `"\\u0022` timestamp,
        9: value struct<1: value struct<1: in tinyint, 2: out map<binary, array<smallint>>>>,
        10: string array<struct<1: list decimal(30,2), 2: optional array<timestamp>>>
      }""");

  @TempDir Path directory;

  @Test
  void generatedClassesReadEveryVersionAsThePlanDoes() throws Exception {
    Random random = Seeds.random();
    List<List<History>> series =
        Stream.generate(() -> new RandomHistories(random).evolve(6)).limit(20).toList();
    List<History> flat =
        Stream.generate(() -> new RandomTypes(random).history(3)).limit(20).toList();
    List<Codec<Object>> evolving =
        compile(series.stream().map(versions -> versions.get(3)).toList());
    List<Codec<Object>> still = compile(flat);

    for (int i = 0; i < series.size(); i++) {
      Agreement.assertRelaysAsThePlanReads(evolving.get(i), series.get(i), random);
      Agreement.assertRelaysAsThePlanReads(still.get(i), List.of(flat.get(i)), random);
      assertDamageIsReadAsThePlanReadsIt(evolving.get(i), random);
      assertDamageIsReadAsThePlanReadsIt(still.get(i), random);
    }
  }

  @Test
  void namesAndCommentsStayTextInARowOfAnyWidth() throws Exception {
    History wide =
        History.parse(
            IntStream.rangeClosed(1, 2_000)
                .mapToObj(id -> id + ": f" + id + " string comment '" + "é".repeat(40) + "'")
                .collect(Collectors.joining(",", "wide v1 {", "}")));
    List<Codec<Object>> codecs = compile(List.of(AWKWARD, wide));

    assertThat(codecs).extracting(Codec::history).containsExactly(AWKWARD, wide);
    codecs.forEach(
        codec ->
            Agreement.assertRelaysAsThePlanReads(codec, List.of(codec.history()), new Random(2)));
    assertThatThrownBy(() -> new JavaExport(AWKWARD, "a; import b"))
        .hasMessage("'a; import b' is not the name of a Java package");
  }

  @Test
  void typedAccessorsSetAndGetAndEncodingAllocatesNothing() throws Exception {
    Codec<Object> codec = compile(List.of(PageViews.V2)).get(0);
    Object row =
        codec.decode(
            PageViews.encode(
                PageViews.V1, "{user: \"Åsa\", geo: {city: Oslo}, items: [{sku: 1000}]}"));
    assertThatThrownBy(() -> row.getClass().getMethod("getStatus").invoke(row))
        .cause()
        .hasMessageStartingWith("field status is NULL");
    row.getClass().getMethod("setStatus", long.class).invoke(row, 200);

    assertThat(row.getClass().getMethod("getUserName").invoke(row)).isEqualTo("Åsa");
    assertThat(row)
        .hasToString(
            "{status: 200, user_name: \"Åsa\", geo: {city: \"Oslo\"}, items: [{sku: 1000}]}");
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    WireBuffer out = WireBuffer.forRow();
    long before = thread.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 10_000; i++) {
      out.clear();
      codec.encode(row, out);
    }
    assertThat(thread.getCurrentThreadAllocatedBytes() - before).isLessThan(10_000);
  }

  @Test
  void settersRefuseWhatANewerIdCouldHideAndRemoveWhatTheyReplace() throws Exception {
    History retyped = History.parse("t v2 { 1: a string until 2, 2: a int since 2 from 1 }");
    List<Codec<Object>> codecs = compile(List.of(PageViews.V1, retyped));
    Object row =
        codecs.get(0).decode(PageViews.encode(PageViews.V2, "{status: 200, geo: {lat: 1.5}}"));
    Object geo = row.getClass().getMethod("getGeo").invoke(row);
    Object lossy = codecs.get(1).decode(new byte[] {0x18, 1, 'x', 0});

    assertThatThrownBy(() -> row.getClass().getMethod("setStatus", int.class).invoke(row, 404))
        .cause()
        .hasMessageStartingWith("cannot set field status: the row has ID 6 of a newer version");
    assertThatThrownBy(() -> geo.getClass().getMethod("setCity", String.class).invoke(geo, "Oslo"))
        .cause()
        .hasMessageStartingWith("cannot set field city");
    assertThat(lossy).hasToString("{#1: 0x080178}");
    assertThat(lossy.getClass().getMethod("unsetA").invoke(lossy)).hasToString("{}");
    assertThatThrownBy(() -> codecs.get(0).decode(new byte[] {0x28, 1, -1, 0}))
        .hasMessageStartingWith("field user holds bytes that are not UTF-8");
  }

  /** The straight-line code must accept no row that the plan refuses, nor read one differently. */
  private static void assertDamageIsReadAsThePlanReadsIt(Codec<Object> codec, Random random) {
    View view = View.of(codec.history());
    for (byte[] row :
        OracleWriter.writeAll(view.columns(), new RandomValues(random).rows(view.columns(), 100))) {
      row[random.nextInt(row.length)] ^= (byte) (1 << random.nextInt(8));

      Object expected = outcome(() -> Reading.BARE.read(view, row));

      // The plan passes on text that is not UTF-8, which a codec refuses.
      if (!expected.toString().contains("\ufffd")) {
        assertThat(outcome(() -> Reading.BARE.read(view, codec.encode(codec.decode(row)))))
            .isEqualTo(expected);
      }
    }
  }

  private static Object outcome(Supplier<Object> read) {
    try {
      return read.get();
    } catch (TulipException e) {
      return "refused";
    }
  }

  @SuppressWarnings("unchecked")
  private List<Codec<Object>> compile(List<History> histories) throws Exception {
    Path root = Files.createTempDirectory(directory, "java");
    List<Path> sources = new ArrayList<>();
    for (History history : histories) {
      sources.add(new JavaExport(history, "p" + sources.size()).writeUnder(root));
    }
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    String[] arguments =
        Stream.concat(
                Stream.of("-proc:none", "-encoding", "ascii"), sources.stream().map(Path::toString))
            .toArray(String[]::new);
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments))
        .as("%s", errors)
        .isZero();

    ClassLoader loader = new URLClassLoader(new URL[] {root.toUri().toURL()});
    List<Codec<Object>> codecs = new ArrayList<>();
    for (Path source : sources) {
      String name =
          root.relativize(source).toString().replace(".java", "").replace(File.separatorChar, '.');
      codecs.add((Codec<Object>) loader.loadClass(name).getField("CODEC").get(null));
    }
    return codecs;
  }
}
