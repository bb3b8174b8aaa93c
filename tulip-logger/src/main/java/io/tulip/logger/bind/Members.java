package io.tulip.logger.bind;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.StructType;
import io.tulip.core.sink.JavaMisfits;
import io.tulip.core.sink.Slot;
import io.tulip.logger.form.Form;
import io.tulip.logger.form.Forms;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Matches a declared type's members with a struct's fields, and keeps count of what is left. */
final class Members {
  private final Slot struct;
  private final String owner;
  private final Map<Integer, String> taken = new HashMap<>();

  Members(Slot struct, String owner) {
    if (!(struct.type() instanceof StructType)) {
      throw JavaMisfits.cannotBind(struct, owner);
    }
    this.struct = struct;
    this.owner = owner;
  }

  /** The field of this name, or else the only one that differs from it in underscores. */
  Field match(String member) {
    List<Field> found = matching(member, Field::key);
    if (found.isEmpty()) {
      found = matching(member, name -> Field.key(name).replace("_", ""));
    }
    if (found.size() != 1) {
      throw new TulipException(
          "%s.%s matches %s of %s, whose fields are %s"
              .formatted(
                  owner,
                  member,
                  found.isEmpty() ? "no field" : "several fields",
                  struct,
                  struct.fieldsById().stream().map(Field::name).toList()));
    }
    Field field = found.get(0);
    String rival = taken.put(field.id(), member);
    if (rival != null) {
      throw new TulipException(
          "%s and %s of %s both match %s".formatted(rival, member, owner, struct.of(field)));
    }
    return field;
  }

  /** The form that passes over a field that no member matched. */
  Form unbound(Field field) {
    return Forms.of(
        struct.of(field),
        inner -> new BuiltForm.Binder<Object>(inner, "nothing").bind(Object::new, built -> built));
  }

  private List<Field> matching(String member, UnaryOperator<String> key) {
    return struct.fieldsById().stream()
        .filter(field -> key.apply(field.name()).equals(key.apply(member)))
        .toList();
  }
}
