package io.tulip.logger.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.testing.OracleWriter;
import io.tulip.core.testing.RandomValues;
import io.tulip.core.testing.Reading;
import io.tulip.logger.Metadata;
import io.tulip.logger.PageViews;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.thrift.TBase;
import org.apache.thrift.TDeserializer;
import org.apache.thrift.TSerializer;
import org.apache.thrift.protocol.TCompactProtocol;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ThriftExportTest {
  @Test
  void theIdlHasEveryIdAndTheMetadata() {
    assertThat(ThriftExport.idl(PageViews.V2))
        .contains(
            "struct NullableItemsStruct {\n  1: optional ItemsStruct value\n}",
            "  5: optional i32 checksum",
            """
            struct PageViewsRow {
              1: optional i32 status__1  // int, retired at v2
              2: optional string user__2  // string, retired at v2
              3: optional string debug__3  // string, retired at v2
              4: optional GeoStruct geo  // struct
              5: optional list<NullableItemsStruct> items  // array<struct>
              6: optional i64 status  // bigint
              7: optional string user_name  // string
              32767: optional TulipMetadata tulip__meta  // struct
            }
            """);
  }

  @Test
  void namesAndCommentsStayText() {
    assertThat(ThriftExport.idl(JavaExportTest.AWKWARD))
        .contains(
            "1: optional i32 class_  // class int: */ int x;",
            "3: optional string username_3",
            "6: optional double field_9",
            "date: a b \"c\"");
  }

  @Test
  void classesThatTheThriftCompilerMakesFromItPassRowsBothWays(@TempDir Path directory)
      throws Exception {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, "thrift"))),
        "the Thrift compiler is not installed");
    History history = JavaExportTest.AWKWARD;
    Class<?> generated = compile(ThriftExport.idl(history), directory).loadClass("ClassRow");

    for (List<Object> values : new RandomValues(new Random(3)).rows(history.columns(), 50)) {
      byte[] row =
          Metadata.of(history)
              .withHost("web1")
              .attachTo(OracleWriter.write(history.columns(), values));
      TBase<?, ?> struct = (TBase<?, ?>) generated.getConstructor().newInstance();
      new TDeserializer(new TCompactProtocol.Factory()).deserialize(struct, row);
      byte[] again = new TSerializer(new TCompactProtocol.Factory()).serialize(struct);

      assertThat(Reading.BARE.read(View.of(history), again)).isEqualTo(values);
      assertThat(Metadata.read(again).host()).isEqualTo("web1");
    }
  }

  private static ClassLoader compile(String idl, Path directory) throws Exception {
    Path file = Files.writeString(directory.resolve("row.thrift"), idl);
    Process thrift =
        new ProcessBuilder(
                "thrift",
                "--gen",
                "java:generated_annotations=suppress",
                "-out",
                directory.toString(),
                file.toString())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(thrift.getInputStream().readAllBytes(), UTF_8)).isEmpty();
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-sourcepath",
                    directory.toString(),
                    directory.resolve("ClassRow.java").toString()))
        .isZero();
    return new URLClassLoader(new URL[] {directory.toUri().toURL()});
  }
}
