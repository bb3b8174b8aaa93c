package io.tulip.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConvertAvroTest {
  private static final Schema SCHEMA =
      new Schema.Parser()
          .parse(
              """
              {"type": "record", "name": "r", "fields": [
                {"name": "n", "type": "int"},
                {"name": "zip", "type": "string"},
                {"name": "never", "type": ["null", "float"]},
                {"name": "either", "type": ["long", "string"]},
                {"name": "raw", "type": "bytes"},
                {"name": "cost", "type": {"type": "bytes", "logicalType": "decimal", "precision": 5, "scale": 2}},
                {"name": "at", "type": {"type": "long", "logicalType": "timestamp-millis"}},
                {"name": "tags", "type": {"type": "map", "values": {"type": "array", "items": "double"}}}
              ]}""");

  private final Workbench bench;

  ConvertAvroTest(@TempDir Path directory) {
    bench = new Workbench(directory);
  }

  @Test
  void keepsTheDeclaredTypesAndEveryValue() throws IOException {
    bench.write("in.avro", twoBlocks());

    bench.succeed("convert @in.avro -o @out.tulip");

    assertThat(bench.succeed("schema infer @in.avro").out())
        .isEqualToIgnoringWhitespace(
            """
            in { n int, zip string, never float, either string, raw binary, cost decimal(5,2),
              at timestamp(3), tags map<string, array<double>> }""");
    String row =
        "{'n':%d,'zip':'2027-01-02','never':null,'either':'%s','raw':'/w==','cost':-0.01,'at':'1969-12-31 23:59:59.999','tags':{'a':['NaN',0.5]}}";
    assertThat(bench.cat("@out.tulip"))
        .containsExactly(row.formatted(0, "7"), row.formatted(1, "x"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 16, 30, 200})
  void aCutFileIsNotTakenForAShortOne(int missing) throws IOException {
    byte[] whole = twoBlocks();
    bench.write("in.avro", Arrays.copyOf(whole, whole.length - missing));

    assertThat(bench.fail("convert @in.avro -o @out.tulip"))
        .startsWith("tulip: in.avro: this Avro file is cut or damaged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "snappy", "zstandard", "bzip2", "xz"})
  void everyCodecGivesTheSameRows(String codec) throws IOException {
    bench.write("deflate.avro", twoBlocks());
    bench.write("other.avro", twoBlocks(codec));
    bench.succeed("convert @deflate.avro -o @deflate.tulip");
    bench.succeed("convert @other.avro -o @other.tulip");

    assertThat(bench.cat("@other.tulip")).hasSize(2).isEqualTo(bench.cat("@deflate.tulip"));
  }

  private static byte[] twoBlocks() throws IOException {
    return twoBlocks("deflate");
  }

  private static byte[] twoBlocks(String codec) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var file = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>())) {
      file.setCodec(CodecFactory.fromString(codec)).create(SCHEMA, bytes);
      for (int n = 0; n < 2; n++) {
        GenericRecord record = new GenericData.Record(SCHEMA);
        record.put("n", n);
        record.put("zip", "2027-01-02");
        record.put("either", n == 0 ? (Object) 7L : "x");
        record.put("raw", ByteBuffer.wrap(new byte[] {-1}));
        record.put("cost", ByteBuffer.wrap(new byte[] {-1}));
        record.put("at", -1L);
        record.put("tags", Map.of("a", List.of(Double.NaN, 0.5)));
        file.append(record);
        file.sync();
      }
    }
    return bytes.toByteArray();
  }
}
