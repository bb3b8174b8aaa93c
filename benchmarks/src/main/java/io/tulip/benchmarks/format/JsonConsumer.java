package io.tulip.benchmarks.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.ingest.convert.Converter;
import io.tulip.ingest.convert.Rejects;
import io.tulip.ingest.records.InputFile;
import io.tulip.ingest.records.Inputs;
import io.tulip.ingest.records.ReadOptions;
import io.tulip.ingest.work.Progress;
import io.tulip.ingest.work.Workers;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** What is done with a file of JSON lines, on one thread. */
public interface JsonConsumer extends Entrant {
  /** The result depends on all of the input. */
  long consume(File lines, History history, File output) throws IOException;

  /**
   * All of {@code tulip convert --schema}: parsing, checking, encoding, compressing and writing.
   */
  final class Tulip implements JsonConsumer {
    @Override
    public String name() {
      return BASELINE;
    }

    @Override
    public long consume(File lines, History history, File output) throws IOException {
      var input =
          new InputFile(
              lines.getPath(), lines.length(), () -> Files.newInputStream(lines.toPath()));
      var inputs = new Inputs(List.of(input), ReadOptions.DEFAULTS, note -> {});
      try (Workers caller = new Workers(1);
          Rejects none = new Rejects(null)) {
        return new Converter(inputs, View.of(history), caller, Progress.HIDDEN, none)
            .writeTo(Files.newOutputStream(output.toPath()))
            .rows();
      }
    }
  }

  /** Jackson's streaming parser, which gets each value and keeps none. */
  final class Parser implements JsonConsumer {
    private static final JsonFactory FAST_JSON =
        new JsonFactoryBuilder().enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER).build();

    @Override
    public String name() {
      return "jackson";
    }

    @Override
    public long consume(File lines, History history, File output) throws IOException {
      long digest = 0;
      try (JsonParser json = FAST_JSON.createParser(lines)) {
        for (JsonToken token; (token = json.nextToken()) != null; ) {
          digest +=
              switch (token) {
                case VALUE_STRING -> json.getText().length();
                case VALUE_NUMBER_INT -> json.getLongValue();
                case VALUE_NUMBER_FLOAT -> Double.doubleToRawLongBits(json.getDoubleValue());
                default -> token.id();
              };
        }
      }
      return digest;
    }
  }
}
