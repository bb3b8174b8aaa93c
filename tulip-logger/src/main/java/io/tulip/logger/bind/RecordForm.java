package io.tulip.logger.bind;

import static java.lang.invoke.MethodHandles.collectArguments;
import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodHandles.permuteArguments;
import static java.lang.invoke.MethodType.methodType;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Field;
import io.tulip.core.sink.JavaMisfits;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
import io.tulip.core.wire.Wire;
import io.tulip.logger.form.Form;
import io.tulip.logger.form.RowInput;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The form of a record. All its fields are folded into one method handle for each direction, which
 * the JIT compiles as it would straight-line code.
 *
 * @param writer {@code (Object record, RowSink sink) void}
 * @param reader {@code (long outer, RowInput in) Object}
 */
record RecordForm(Slot slot, MethodHandle writer, MethodHandle reader) implements Form {
  private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

  static Form of(Slot slot, Class<?> type) {
    try {
      return compose(slot, type);
    } catch (ReflectiveOperationException | InaccessibleObjectException e) {
      throw new TulipException(
          "cannot reach into " + type.getName() + "; open its package to tulip-logger", e);
    }
  }

  @Override
  public int wireType() {
    return Wire.STRUCT;
  }

  @Override
  public void write(Object value, RowSink out) {
    try {
      slot.beginStruct(out);
      writer.invokeExact(value, out);
      slot.endStruct(out);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public Object read(RowInput in) {
    try {
      long outer = in.enter();
      return (Object) reader.invokeExact(outer, in);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  private static Form compose(Slot slot, Class<?> type) throws ReflectiveOperationException {
    Members members = new Members(slot, type.getSimpleName());
    RecordComponent[] components = type.getRecordComponents();
    List<Field> matched =
        Stream.of(components).map(component -> members.match(component.getName())).toList();
    List<Field> fields = slot.fieldsById();

    MethodHandle writer = MethodHandles.empty(methodType(void.class, Object.class, RowSink.class));
    List<MethodHandle> readers = new ArrayList<>();
    for (Field field : fields) {
      int index = matched.indexOf(field);
      if (index < 0) {
        readers.add(MethodHandles.dropReturn(fieldReader(field, members.unbound(field))));
        continue;
      }
      RecordComponent component = components[index];
      Form form =
          JavaTypes.form(
              slot.of(field),
              component.getGenericType(),
              (inner, declared) -> declared.isRecord() ? of(inner, declared) : null);
      writer = foldArguments(fieldWriter(form, component), writer);
      readers.add(typed(fieldReader(field, form), slot.of(field), component.getType()));
    }

    // The last fold runs first, so the fields are read in ID order.
    MethodHandle reader = builder(type, matched);
    for (int i = readers.size() - 1; i >= 0; i--) {
      MethodHandle next = readers.get(i);
      int input = reader.type().parameterCount() - 1;
      reader =
          foldArguments(reader, next.type().returnType() == void.class ? input : input - 1, next);
    }
    return new RecordForm(slot, writer, reader);
  }

  /** Gives {@code (Object record, RowSink sink) void}. */
  private static MethodHandle fieldWriter(Form form, RecordComponent component)
      throws ReflectiveOperationException {
    Method accessor = component.getAccessor();
    accessor.setAccessible(true);
    MethodHandle write =
        LOOKUP.findVirtual(
            Form.class, "writeField", methodType(void.class, Object.class, RowSink.class));
    MethodHandle get = LOOKUP.unreflect(accessor).asType(methodType(Object.class, Object.class));
    return filterArguments(write.bindTo(form), 0, get);
  }

  /** Gives {@code (RowInput in) Object}. */
  private static MethodHandle fieldReader(Field field, Form form)
      throws ReflectiveOperationException {
    MethodHandle at =
        LOOKUP.findVirtual(RowInput.class, "at", methodType(boolean.class, int.class, int.class));
    MethodHandle read =
        LOOKUP
            .findVirtual(Form.class, "read", methodType(Object.class, RowInput.class))
            .bindTo(form);
    return MethodHandles.guardWithTest(
        insertArguments(at, 1, field.id(), form.wireType()),
        read,
        MethodHandles.empty(read.type()));
  }

  private static MethodHandle typed(MethodHandle reader, Slot slot, Class<?> declared)
      throws ReflectiveOperationException {
    if (declared.isPrimitive()) {
      MethodHandle present =
          LOOKUP.findStatic(
              RecordForm.class,
              "present",
              methodType(Object.class, Slot.class, Class.class, Object.class));
      reader = MethodHandles.filterReturnValue(reader, insertArguments(present, 0, slot, declared));
    }
    return reader.asType(methodType(declared, RowInput.class));
  }

  /** Gives {@code (long outer, the components in ID order, RowInput in) Object}. */
  private static MethodHandle builder(Class<?> type, List<Field> matched)
      throws ReflectiveOperationException {
    Class<?>[] declared =
        Stream.of(type.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    Constructor<?> constructor = type.getDeclaredConstructor(declared);
    constructor.setAccessible(true);
    // The struct ends before the constructor runs, so that it never sees a row that is given up.
    MethodHandle leave =
        LOOKUP.findVirtual(RowInput.class, "leave", methodType(List.class, long.class));
    MethodHandle build =
        collectArguments(
            LOOKUP.unreflectConstructor(constructor), 0, MethodHandles.dropReturn(leave));

    int count = declared.length;
    int[] order = new int[count + 2];
    Class<?>[] parameters = new Class<?>[count + 2];
    order[0] = count + 1;
    parameters[count + 1] = RowInput.class;
    parameters[0] = long.class;
    for (int i = 0; i < count; i++) {
      int id = matched.get(i).id();
      order[i + 2] = 1 + (int) matched.stream().filter(other -> other.id() < id).count();
      parameters[order[i + 2]] = declared[i];
    }
    return permuteArguments(
        build.asType(build.type().changeReturnType(Object.class)),
        methodType(Object.class, parameters),
        order);
  }

  @SuppressWarnings("UnusedMethod") // Called through a method handle.
  private static Object present(Slot slot, Class<?> primitive, @Nullable Object value) {
    if (value == null) {
      throw JavaMisfits.cannotRead(slot, null, "a primitive " + primitive);
    }
    return value;
  }

  private static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof RuntimeException e ? e : new UndeclaredThrowableException(thrown);
  }
}
