package io.tulip.logger.bind;

import io.tulip.core.TulipException;
import io.tulip.core.schema.History;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.sink.JavaMisfits;
import io.tulip.core.sink.Slot;
import io.tulip.logger.Codec;
import io.tulip.logger.form.Form;
import io.tulip.logger.form.Forms;
import java.lang.reflect.Field;
import java.util.Map;
import org.apache.thrift.TBase;
import org.apache.thrift.TEnum;
import org.apache.thrift.TFieldIdEnum;
import org.apache.thrift.TFieldRequirementType;
import org.apache.thrift.TUnion;
import org.apache.thrift.meta_data.FieldMetaData;
import org.jspecify.annotations.Nullable;

/** Binds classes that the Thrift compiler made. Their own field IDs play no part. */
public final class ThriftStructs {
  private ThriftStructs() {}

  /** Fails unless each of the class's fields matches one of the history's in name and type. */
  public static <T extends TBase<?, ?>> Codec<T> bind(Class<T> type, History history) {
    return Codec.of(history, type, struct(Slot.root(history.columns()), type));
  }

  private static @Nullable Form find(Slot slot, Class<?> declared) {
    if (TEnum.class.isAssignableFrom(declared) && slot.type().equals(ScalarType.INT)) {
      return JavaTypes.constants(
          slot, Forms.scalar(slot), declared, constant -> ((TEnum) constant).getValue());
    }
    return TBase.class.isAssignableFrom(declared) ? struct(slot, declared) : null;
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // TBase's type parameters name its subclass.
  private static Form struct(Slot slot, Class<?> type) {
    if (TUnion.class.isAssignableFrom(type)) {
      throw JavaMisfits.cannotBind(slot, "the union " + type.getSimpleName());
    }
    try {
      TBase prototype = (TBase) type.getConstructor().newInstance();
      BuiltForm.Binder<TBase> binder = new BuiltForm.Binder<>(slot, type.getSimpleName());
      Map<TFieldIdEnum, FieldMetaData> fields = FieldMetaData.getStructMetaDataMap((Class) type);
      for (Map.Entry<TFieldIdEnum, FieldMetaData> field : fields.entrySet()) {
        // Thrift's own description of a field stops at a typedef.
        Field declared = type.getDeclaredField(field.getKey().getFieldName());
        add(binder, field.getKey(), declared, field.getValue().requirementType);
      }
      return binder.bind(prototype::deepCopy, struct -> struct);
    } catch (ReflectiveOperationException e) {
      throw new TulipException(
          type.getName() + " is not as the Thrift compiler makes a struct: " + e, e);
    }
  }

  @SuppressWarnings({"unchecked", "rawtypes"})
  private static void add(
      BuiltForm.Binder<TBase> binder, TFieldIdEnum field, Field declared, byte requirement) {
    // Thrift writes such a field whether or not its setter was called.
    boolean isNeverNull =
        declared.getType().isPrimitive() && requirement != TFieldRequirementType.OPTIONAL;
    binder.add(
        field.getFieldName(),
        inner -> JavaTypes.form(inner, declared.getGenericType(), ThriftStructs::find),
        owner ->
            isNeverNull || ((TBase) owner).isSet(field)
                ? ((TBase) owner).getFieldValue(field)
                : null,
        inner ->
            (struct, value) -> {
              if (value == null && (isNeverNull || requirement == TFieldRequirementType.REQUIRED)) {
                throw JavaMisfits.cannotRead(inner, null, "a Thrift field that is not optional");
              }
              struct.setFieldValue(field, value);
            });
  }
}
