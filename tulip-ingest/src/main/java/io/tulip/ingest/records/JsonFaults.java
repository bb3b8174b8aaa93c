package io.tulip.ingest.records;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.tulip.core.Limits;
import io.tulip.ingest.values.Misfit;
import java.io.IOException;
import java.util.regex.Pattern;

/** Says what is wrong with a record that {@link JsonScanner} has refused, in Jackson's words. */
final class JsonFaults {
  private static final Pattern JACKSON_ADVICE =
      Pattern.compile(
          "(?s)( \\((for \\w+ starting|start marker) at|: enable `|: maybe a \\(non-standard\\)).*");
  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(JsonScanner.MAX_DEPTH)
                  .maxNameLength(JsonScanner.MAX_KEY_BYTES)
                  .maxStringLength(Limits.MAX_ROW_BYTES)
                  .maxNumberLength(Limits.MAX_ROW_BYTES)
                  .build())
          .build();

  private JsonFaults() {}

  static Misfit explain(Chunk chunk, int start, JsonScanner.Malformed fault) throws IOException {
    try (JsonParser parser = JSON.createParser(chunk.bytes, start, chunk.length - start)) {
      String reason;
      try {
        reason = readUpTo(fault, start, parser);
      } catch (JsonProcessingException e) {
        reason = fault.isEncoding ? Chunk.NOT_UTF8 : reason(e);
      }
      Misfit misfit = new Misfit(reason);
      for (var level = parser.getParsingContext(); level != null; level = level.getParent()) {
        misfit = level.hasCurrentName() ? misfit.under(level.getCurrentName()) : misfit;
      }
      return misfit;
    }
  }

  /** Returns a reason only if Jackson finds no fault of its own. */
  private static String readUpTo(JsonScanner.Malformed fault, int start, JsonParser parser)
      throws IOException {
    if (parser.nextToken() != JsonToken.START_OBJECT) {
      return "malformed JSON: a record must be an object in braces";
    }
    while (!parser.getParsingContext().inRoot()) {
      parser.nextToken();
      parser.finishToken();
      // Jackson decodes overlong forms and surrogates.
      if (fault.isEncoding && start + parser.currentLocation().getByteOffset() > fault.offset) {
        return Chunk.NOT_UTF8;
      }
    }
    return start + parser.currentLocation().getByteOffset() == fault.offset
        ? "malformed JSON: there is more after the closing brace"
        : "malformed JSON: a key is longer than " + JsonScanner.MAX_KEY_BYTES + " bytes";
  }

  private static String reason(JsonProcessingException e) {
    String message = String.valueOf(e.getOriginalMessage()).replaceFirst(", from `Stream.*`", "");
    return message.startsWith("Invalid UTF-8") || message.contains("code 0)")
        ? Chunk.NOT_UTF8
        : "malformed JSON: " + JACKSON_ADVICE.matcher(message).replaceFirst("");
  }
}
