package io.tulip.cli.records;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import io.tulip.cli.values.Text;
import io.tulip.core.Limits;
import io.tulip.core.wire.Bytes;
import java.io.IOException;

/**
 * Jackson's parser, with a way to take a value as bytes. Rows hold UTF-8, so decoding each string
 * to characters and encoding it again would be most of the work of a conversion.
 */
public final class RecordParser extends UTF8StreamJsonParser {
  private static final Factory FACTORY = new Factory();
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = ONES << 7;

  private final Text text = new Text();

  private RecordParser(
      IOContext context,
      int features,
      ByteQuadsCanonicalizer names,
      byte[] json,
      int start,
      int end) {
    super(context, features, null, null, names, json, start, end, start, false);
  }

  static RecordParser of(byte[] json, int start, int end) {
    return FACTORY.open(json, start, end);
  }

  /**
   * Consumes the current value: a string's content, or any other value's JSON without spacing. Call
   * it once for a value; the text holds until the next call.
   */
  public Text takeText() throws IOException {
    JsonToken token = currentToken();
    if (token == JsonToken.VALUE_STRING) {
      return takeString();
    }
    if (token.isStructStart()) {
      return takeContainer();
    }
    int length = getTextLength();
    return text.set(_inputBuffer, _inputPtr - length, length);
  }

  /** The offset of the first byte that has not been read. */
  int position() {
    return _inputPtr;
  }

  /** Jackson stops at the opening quote, so plain ASCII can be taken where it lies. */
  private Text takeString() throws IOException {
    byte[] json = _inputBuffer;
    int start = _inputPtr;
    for (int at = start; _tokenIncomplete && at + Long.BYTES <= _inputEnd; at += Long.BYTES) {
      long special = specialBytes(Bytes.loadLong(json, at));
      if (special != 0) {
        int end = at + Long.numberOfTrailingZeros(special) / Byte.SIZE;
        if (json[end] != '"') {
          break;
        }
        _inputPtr = end + 1;
        _tokenIncomplete = false;
        return text.set(json, start, end - start);
      }
    }
    return text.set(getText());
  }

  /** The lowest bit set is in the first quote, backslash, control or non-ASCII byte. */
  private static long specialBytes(long word) {
    long quotes = (word ^ ONES * '"') - ONES;
    long backslashes = (word ^ ONES * '\\') - ONES;
    return (quotes | backslashes | (word - ONES * ' ') | word) & HIGH_BITS;
  }

  private Text takeContainer() throws IOException {
    int start = _inputPtr - 1;
    skipChildren();
    byte[] compact = JsonSyntax.withoutSpacing(_inputBuffer, start, _inputPtr);
    return text.set(compact, 0, compact.length);
  }

  private static final class Factory extends JsonFactory {
    private static final long serialVersionUID = 1;

    Factory() {
      super(
          new JsonFactoryBuilder()
              // Python writes NaN and Infinity bare.
              .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
              // Keys may be data, and so without number.
              .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
              .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
              .streamReadConstraints(
                  StreamReadConstraints.builder()
                      .maxStringLength(Limits.MAX_ROW_BYTES)
                      .maxNumberLength(Limits.MAX_ROW_BYTES)
                      .build()));
    }

    RecordParser open(byte[] json, int start, int end) {
      IOContext context = _createContext(_createContentReference(json, start, end - start), true);
      return new RecordParser(
          context,
          _parserFeatures,
          _byteSymbolCanonicalizer.makeChild(_factoryFeatures),
          json,
          start,
          end);
    }
  }
}
