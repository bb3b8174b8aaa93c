package io.tulip.core.schema;

/** Names the field whose values another one continues. */
public sealed interface Formerly {
  boolean matches(Field field);

  /** By its name. */
  record Name(String name) implements Formerly {
    @Override
    public boolean matches(Field field) {
      return field.key().equals(Field.key(name));
    }

    @Override
    public String toString() {
      return "formerly " + Lexer.spellName(name);
    }
  }

  /** By its ID, where a name would be ambiguous. */
  record Id(int id) implements Formerly {
    @Override
    public boolean matches(Field field) {
      return field.id() == id;
    }

    @Override
    public String toString() {
      return "formerly " + id;
    }
  }
}
