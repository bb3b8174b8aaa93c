package io.tulip.logger.bind;

import static java.lang.invoke.MethodType.methodType;

import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.sink.JavaMisfits;
import io.tulip.core.sink.Slot;
import io.tulip.core.vector.JavaValues;
import io.tulip.logger.form.Form;
import io.tulip.logger.form.Forms;
import java.lang.reflect.ParameterizedType;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds the form of a declared Java type, or says why it has none. */
final class JavaTypes {
  /** The forms of a library's own classes; null for any other. */
  interface Library {
    @Nullable Form find(Slot slot, Class<?> declared);
  }

  private JavaTypes() {}

  static Form form(Slot slot, java.lang.reflect.Type declared, Library library) {
    if (declared instanceof ParameterizedType generic) {
      return container(slot, generic, library);
    }
    if (!(declared instanceof Class<?> type)) {
      throw JavaMisfits.cannotBind(slot, declared.getTypeName());
    }
    Form form = library.find(slot, type);
    return form != null ? form : scalar(slot, type);
  }

  static Form scalar(Slot slot, Class<?> declared) {
    if (slot.type() instanceof ScalarType scalar) {
      Class<?> natural = JavaValues.classOf(scalar);
      Form form = Forms.scalar(slot);
      if (methodType(declared).wrap().returnType() == natural) {
        return form;
      }
      if (declared == LocalDateTime.class && natural == Instant.class) {
        return form.adapted(
            time -> time, time -> LocalDateTime.ofInstant((Instant) time, ZoneOffset.UTC));
      }
      if (declared == ByteBuffer.class && natural == byte[].class) {
        return form.adapted(JavaTypes::bytesOf, bytes -> ByteBuffer.wrap((byte[]) bytes));
      }
      if (declared.isEnum() && natural == String.class) {
        return constants(slot, form, declared, constant -> ((Enum<?>) constant).name());
      }
    }
    throw JavaMisfits.cannotBind(slot, declared.getSimpleName());
  }

  /** An enum whose constants are stored as their codes. */
  static Form constants(Slot slot, Form codes, Class<?> declared, UnaryOperator<Object> codeOf) {
    Map<Object, Object> byCode = new HashMap<>();
    for (Object constant : declared.getEnumConstants()) {
      byCode.put(codeOf.apply(constant), constant);
    }
    return codes.adapted(
        codeOf,
        code -> {
          Object constant = byCode.get(code);
          if (constant == null) {
            throw JavaMisfits.cannotRead(slot, code, declared.getSimpleName());
          }
          return constant;
        });
  }

  private static Form container(Slot slot, ParameterizedType declared, Library library) {
    java.lang.reflect.Type raw = declared.getRawType();
    java.lang.reflect.Type[] parts = declared.getActualTypeArguments();
    if (slot.type() instanceof MapType && raw.equals(Map.class)) {
      return Forms.map(
          slot, form(slot.part(0), parts[0], library), form(slot.part(1), parts[1], library));
    }
    if (slot.type() instanceof ArrayType && (raw.equals(List.class) || raw.equals(Set.class))) {
      Form list = Forms.list(slot, form(slot.part(0), parts[0], library));
      return raw.equals(List.class)
          ? list
          : list.adapted(set -> set, read -> setOf(slot, (List<?>) read));
    }
    throw JavaMisfits.cannotBind(slot, declared.getTypeName());
  }

  private static Set<?> setOf(Slot slot, List<?> elements) {
    Set<?> set = new LinkedHashSet<>(elements);
    if (set.size() < elements.size()) {
      throw JavaMisfits.cannotRead(slot, "repeated elements", "a Set");
    }
    return set;
  }

  /** Thrift's getters give an array where its fields hold a buffer. */
  private static Object bytesOf(Object value) {
    if (!(value instanceof ByteBuffer buffer)) {
      return value;
    }
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(buffer.position(), bytes);
    return bytes;
  }
}
