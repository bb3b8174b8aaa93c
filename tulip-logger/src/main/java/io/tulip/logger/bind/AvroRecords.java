package io.tulip.logger.bind;

import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.History;
import io.tulip.core.schema.MapType;
import io.tulip.core.sink.JavaMisfits;
import io.tulip.core.sink.Slot;
import io.tulip.logger.Codec;
import io.tulip.logger.form.Form;
import io.tulip.logger.form.Forms;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Conversion;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericEnumSymbol;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** Binds Avro records, generic or generated. */
public final class AvroRecords {
  private static final Map<String, Conversion<?>> CONVERSIONS =
      Stream.<Conversion<?>>of(
              new Conversions.DecimalConversion(),
              new TimeConversions.DateConversion(),
              new TimeConversions.TimestampMillisConversion(),
              new TimeConversions.TimestampMicrosConversion(),
              new TimeConversions.LocalTimestampMillisConversion(),
              new TimeConversions.LocalTimestampMicrosConversion())
          .collect(Collectors.toMap(Conversion::getLogicalTypeName, conversion -> conversion));

  private final GenericData model;

  private AvroRecords(GenericData model) {
    this.model = model;
  }

  /** Fails unless each of the schema's fields matches one of the history's in name and type. */
  public static Codec<GenericRecord> bind(Schema schema, History history) {
    return Codec.of(
        history,
        GenericRecord.class,
        new AvroRecords(GenericData.get()).form(Slot.root(history.columns()), schema));
  }

  /** As above, for a generated class. */
  public static <T extends SpecificRecord> Codec<T> bind(Class<T> type, History history) {
    SpecificData model = SpecificData.getForClass(type);
    return Codec.of(
        history,
        type,
        new AvroRecords(model).form(Slot.root(history.columns()), model.getSchema(type)));
  }

  private Form form(Slot slot, Schema schema) {
    if (schema.getLogicalType() != null) {
      Conversion<?> conversion = CONVERSIONS.get(schema.getLogicalType().getName());
      if (conversion != null) {
        return logical(slot, schema, conversion);
      } else if (model.getConversionFor(schema.getLogicalType()) != null) {
        throw JavaMisfits.cannotBind(slot, "Avro's " + schema.getLogicalType().getName());
      }
    }
    return switch (schema.getType()) {
      case BOOLEAN -> JavaTypes.scalar(slot, Boolean.class);
      case INT -> JavaTypes.scalar(slot, Integer.class);
      case LONG -> JavaTypes.scalar(slot, Long.class);
      case FLOAT -> JavaTypes.scalar(slot, Float.class);
      case DOUBLE -> JavaTypes.scalar(slot, Double.class);
      case STRING -> text(slot, string -> string);
      case BYTES -> JavaTypes.scalar(slot, ByteBuffer.class);
      case ENUM -> text(slot, name -> symbol(slot, schema, (String) name));
      case FIXED ->
          JavaTypes.scalar(slot, byte[].class)
              .adapted(
                  value -> ((GenericFixed) value).bytes(),
                  bytes -> fixed(slot, schema, (byte[]) bytes));
      case RECORD -> struct(slot, schema);
      case ARRAY, MAP -> container(slot, schema);
      case UNION, NULL -> optional(slot, schema);
    };
  }

  private Form struct(Slot slot, Schema schema) {
    BuiltForm.Binder<IndexedRecord> binder = new BuiltForm.Binder<>(slot, schema.getName());
    for (Schema.Field field : schema.getFields()) {
      binder.add(
          field.name(),
          inner -> form(inner, field.schema()),
          owner -> ((IndexedRecord) owner).get(field.pos()),
          inner ->
              (record, value) -> record.put(field.pos(), allowed(inner, field.schema(), value)));
    }
    return binder
        .bind(() -> (IndexedRecord) model.newRecord(null, schema), record -> record)
        .adapted(
            record -> {
              // Fields are taken by position, which another schema would give to other names.
              if (!JavaMisfits.expect(slot, IndexedRecord.class, record)
                  .getSchema()
                  .equals(schema)) {
                throw JavaMisfits.cannotHold(slot, "a record of another Avro schema");
              }
              return record;
            },
            record -> record);
  }

  private Form container(Slot slot, Schema schema) {
    boolean isMap = schema.getType() == Schema.Type.MAP;
    if (!(isMap ? slot.type() instanceof MapType : slot.type() instanceof ArrayType)) {
      throw JavaMisfits.cannotBind(slot, "an Avro " + schema.getName());
    }
    Schema part = isMap ? schema.getValueType() : schema.getElementType();
    Form form =
        isMap
            ? Forms.map(slot, text(slot.part(0), key -> key), form(slot.part(1), part))
            : Forms.list(slot, form(slot.part(0), part));
    return form.adapted(
        value -> value,
        read -> {
          Collection<?> values = isMap ? ((Map<?, ?>) read).values() : (List<?>) read;
          values.forEach(value -> allowed(slot, part, value));
          return read;
        });
  }

  private Form optional(Slot slot, Schema schema) {
    List<Schema> choices =
        schema.isUnion()
            ? schema.getTypes().stream().filter(choice -> !choice.isNullable()).toList()
            : List.of();
    if (choices.size() != 1) {
      throw JavaMisfits.cannotBind(slot, "Avro's " + schema);
    }
    return form(slot, choices.get(0));
  }

  /** A record holds a logical type's own class, or the raw value if its model has no conversion. */
  private Form logical(Slot slot, Schema schema, Conversion<?> conversion) {
    LogicalType type = schema.getLogicalType();
    boolean holdsRaw = model.getConversionFor(type) == null;
    UnaryOperator<Object> fromRaw =
        value ->
            conversion.getConvertedType().isInstance(value)
                ? value
                : Conversions.convertToLogicalType(value, schema, type, conversion);
    return JavaTypes.scalar(slot, conversion.getConvertedType())
        .adapted(
            fromRaw,
            value -> {
              Object raw = exactRaw(value, schema, conversion, fromRaw);
              if (raw == null) {
                throw JavaMisfits.cannotRead(slot, value, "Avro's " + type.getName());
              }
              return holdsRaw ? raw : value;
            });
  }

  private static @Nullable Object exactRaw(
      Object value, Schema schema, Conversion<?> conversion, UnaryOperator<Object> fromRaw) {
    try {
      Object raw = Conversions.convertToRawType(value, schema, schema.getLogicalType(), conversion);
      // Avro refuses to round a decimal, but cuts a time short.
      return value instanceof BigDecimal || fromRaw.apply(raw).equals(value) ? raw : null;
    } catch (AvroRuntimeException | ArithmeticException doesNotFit) {
      return null;
    }
  }

  private static Form text(Slot slot, UnaryOperator<Object> fromString) {
    return JavaTypes.scalar(slot, String.class)
        .adapted(
            value ->
                (value instanceof Enum || value instanceof GenericEnumSymbol
                        ? value
                        : JavaMisfits.expect(slot, CharSequence.class, value))
                    .toString(),
            fromString);
  }

  private Object symbol(Slot slot, Schema schema, String name) {
    if (!schema.hasEnumSymbol(name)) {
      throw JavaMisfits.cannotRead(slot, name, schema.getName());
    }
    return model.createEnum(name, schema);
  }

  private Object fixed(Slot slot, Schema schema, byte[] bytes) {
    if (bytes.length != schema.getFixedSize()) {
      throw JavaMisfits.cannotRead(slot, bytes.length + " bytes", schema.getName());
    }
    return model.createFixed(null, bytes, schema);
  }

  private static @Nullable Object allowed(Slot slot, Schema schema, @Nullable Object value) {
    if (value == null && !schema.isNullable()) {
      throw JavaMisfits.cannotRead(slot, null, "an Avro " + schema.getName());
    }
    return value;
  }
}
