package io.tulip.logger.bind;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import io.tulip.core.TulipException;
import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.History;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.sink.JavaMisfits;
import io.tulip.core.sink.Slot;
import io.tulip.logger.Codec;
import io.tulip.logger.form.Form;
import io.tulip.logger.form.Forms;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Binds Protocol Buffers messages. Their own field numbers play no part. */
public final class ProtobufMessages {
  private static final String TIMESTAMP = "google.protobuf.Timestamp";

  private ProtobufMessages() {}

  /** Binds the type of a message, such as a default instance, or fails on the first mismatch. */
  @SuppressWarnings("unchecked") // An object's class is its own type's.
  public static <T extends Message> Codec<T> bind(T prototype, History history) {
    return Codec.of(
        history, (Class<T>) prototype.getClass(), message(Slot.root(history.columns()), prototype));
  }

  private static Form message(Slot slot, Message prototype) {
    BuiltForm.Binder<Message.Builder> binder =
        new BuiltForm.Binder<>(slot, prototype.getDescriptorForType().getName());
    for (FieldDescriptor field : prototype.getDescriptorForType().getFields()) {
      binder.add(
          field.getName(),
          inner -> field(inner, field, prototype),
          owner ->
              field.hasPresence() && !((Message) owner).hasField(field)
                  ? null
                  : ((Message) owner).getField(field),
          inner -> (builder, value) -> set(inner, builder, field, value));
    }
    return binder
        .bind(prototype::newBuilderForType, Message.Builder::build)
        .adapted(message -> requireNothingHidden(slot, (Message) message), message -> message);
  }

  /** Extensions lie outside the declared fields, and so do the values that a proto2 enum lacks. */
  private static Message requireNothingHidden(Slot slot, Message message) {
    Descriptor type = message.getDescriptorForType();
    for (int number : message.getUnknownFields().asMap().keySet()) {
      FieldDescriptor field = type.findFieldByNumber(number);
      if (field != null) {
        throw new TulipException(
            "%s has a value for %s that its class cannot show; generate the class from the newer .proto"
                .formatted(slot, field.getName()));
      }
    }
    if (type.isExtendable()
        && message.getAllFields().keySet().stream().anyMatch(FieldDescriptor::isExtension)) {
      throw new TulipException(
          slot + " has an extension, which binds to no field; clear it, or declare it as a field");
    }
    return message;
  }

  private static void set(
      Slot slot, Message.Builder builder, FieldDescriptor field, @Nullable Object value) {
    if (value instanceof List<?> list && list.contains(null)) {
      throw JavaMisfits.cannotRead(slot, "a NULL element", "a repeated field");
    }
    if (value == null) {
      if (field.isRequired()) {
        throw JavaMisfits.cannotRead(slot, null, "a required field");
      }
      return;
    }
    if (field.getContainingOneof() != null && builder.hasOneof(field.getContainingOneof())) {
      throw JavaMisfits.cannotRead(
          slot, "a second value", "the oneof " + field.getContainingOneof().getName());
    }
    builder.setField(field, value);
  }

  private static Form field(Slot slot, FieldDescriptor field, Message owner) {
    if (!field.isRepeated()) {
      return single(slot, field, owner);
    }
    if (field.isMapField() && slot.type() instanceof MapType) {
      return map(slot, prototypeOf(field, owner));
    }
    if (!field.isMapField() && slot.type() instanceof ArrayType) {
      return Forms.list(slot, single(slot.part(0), field, owner));
    }
    throw JavaMisfits.cannotBind(slot, field.isMapField() ? "a map" : "a repeated field");
  }

  private static Form single(Slot slot, FieldDescriptor field, Message owner) {
    return switch (field.getType()) {
      case BOOL -> JavaTypes.scalar(slot, Boolean.class);
      case INT32, SINT32, SFIXED32 -> JavaTypes.scalar(slot, Integer.class);
      case INT64, SINT64, SFIXED64 -> JavaTypes.scalar(slot, Long.class);
      case UINT32, FIXED32 ->
          JavaTypes.scalar(slot, Long.class)
              .adapted(
                  bits -> Integer.toUnsignedLong((Integer) bits),
                  value -> (int) unsigned(slot, BigDecimal.valueOf((Long) value), Integer.SIZE));
      case UINT64, FIXED64 ->
          JavaTypes.scalar(slot, BigDecimal.class)
              .adapted(
                  bits -> new BigDecimal(Long.toUnsignedString((Long) bits)),
                  value -> unsigned(slot, (BigDecimal) value, Long.SIZE));
      case FLOAT -> JavaTypes.scalar(slot, Float.class);
      case DOUBLE -> JavaTypes.scalar(slot, Double.class);
      case STRING -> JavaTypes.scalar(slot, String.class);
      case BYTES ->
          JavaTypes.scalar(slot, byte[].class)
              .adapted(
                  bytes -> ((ByteString) bytes).toByteArray(),
                  bytes -> ByteString.copyFrom((byte[]) bytes));
      case ENUM -> constant(slot, field);
      case MESSAGE, GROUP ->
          field.getMessageType().getFullName().equals(TIMESTAMP)
                  && slot.type() instanceof ScalarType
              ? timestamp(slot, prototypeOf(field, owner))
              : message(slot, prototypeOf(field, owner));
    };
  }

  private static long unsigned(Slot slot, BigDecimal value, int bits) {
    if (value.signum() < 0
        || value.stripTrailingZeros().scale() > 0
        || value.toBigInteger().bitLength() > bits) {
      throw JavaMisfits.cannotRead(slot, value, "a uint" + bits);
    }
    return value.longValue();
  }

  private static Form constant(Slot slot, FieldDescriptor field) {
    return JavaTypes.scalar(slot, String.class)
        .adapted(
            value -> {
              EnumValueDescriptor constant = (EnumValueDescriptor) value;
              if (constant.getType().findValueByNumber(constant.getNumber()) == null) {
                throw JavaMisfits.cannotHold(
                    slot, "the nameless enum value " + constant.getNumber());
              }
              return constant.getName();
            },
            name -> {
              EnumValueDescriptor constant = field.getEnumType().findValueByName((String) name);
              if (constant == null) {
                throw JavaMisfits.cannotRead(slot, name, field.getEnumType().getName());
              }
              return constant;
            });
  }

  private static Form timestamp(Slot slot, Message prototype) {
    return JavaTypes.scalar(slot, Instant.class)
        .adapted(
            time -> Instant.ofEpochSecond((Long) part(time, 0), (Integer) part(time, 1)),
            read -> {
              Instant time = (Instant) read;
              return pair(prototype, time.getEpochSecond(), time.getNano());
            });
  }

  /** Protocol Buffers shows a map as a list of messages with a key and a value. */
  private static Form map(Slot slot, Message entry) {
    List<FieldDescriptor> parts = entry.getDescriptorForType().getFields();
    return Forms.map(
            slot,
            single(slot.part(0), parts.get(0), entry),
            single(slot.part(1), parts.get(1), entry))
        .adapted(
            entries -> {
              Map<Object, Object> map = new LinkedHashMap<>();
              ((List<?>) entries).forEach(pair -> map.put(part(pair, 0), part(pair, 1)));
              return map;
            },
            read -> {
              Map<?, ?> map = (Map<?, ?>) read;
              if (map.containsValue(null)) {
                throw JavaMisfits.cannotRead(slot, "a NULL value", "a map field");
              }
              return map.entrySet().stream()
                  .map(e -> pair(entry, e.getKey(), e.getValue()))
                  .toList();
            });
  }

  private static Object part(Object pair, int index) {
    Message message = (Message) pair;
    return message.getField(message.getDescriptorForType().getFields().get(index));
  }

  private static Message pair(Message prototype, Object first, Object second) {
    List<FieldDescriptor> parts = prototype.getDescriptorForType().getFields();
    return prototype
        .newBuilderForType()
        .setField(parts.get(0), first)
        .setField(parts.get(1), second)
        .build();
  }

  private static Message prototypeOf(FieldDescriptor field, Message owner) {
    return owner.newBuilderForType().newBuilderForField(field).getDefaultInstanceForType();
  }
}
