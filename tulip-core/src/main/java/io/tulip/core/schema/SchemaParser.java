package io.tulip.core.schema;

import static java.util.Objects.requireNonNull;

import io.tulip.core.Limits;
import io.tulip.core.TulipException;
import io.tulip.core.schema.Lexer.Token;
import io.tulip.core.schema.ScalarType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the schema grammar. Every error gives the line and column. */
final class SchemaParser {
  private static final Pattern LINEAGE = Pattern.compile("\\p{XDigit}{8}");
  private static final Pattern VERSION = Pattern.compile("[vV][1-9][0-9]{0,8}");
  private static final Map<String, Kind> KINDS =
      Arrays.stream(Kind.values())
          .collect(Collectors.toMap(kind -> Field.key(kind.name()), kind -> kind));

  private static final List<String> HISTORY_CLAUSES =
      List.of("since", "until", "from", "attributes", "comment");
  private static final List<String> SCHEMA_CLAUSES = List.of("formerly", "attributes", "comment");

  private final Lexer lexer;
  private Token token;
  private int version;
  private int fieldCount;
  private boolean typeAlone;
  // Set while reading a logging schema, which has these in place of IDs, versions and links.
  private @Nullable Map<List<String>, Formerly> formerly;
  private final List<String> path = new ArrayList<>();

  SchemaParser(String text) {
    History.requireWithinLimit(text.length());
    lexer = new Lexer(text);
    token = lexer.next();
  }

  History history() {
    String name = name("the schema's name");
    OptionalInt lineage = OptionalInt.empty();
    if (accept("#")) {
      String digits = matching(LINEAGE, "a lineage of 8 hexadecimal digits");
      lineage = OptionalInt.of(Integer.parseUnsignedInt(digits, 16));
    }
    version = Integer.parseInt(matching(VERSION, "a version such as v1").substring(1));
    return new History(name, lineage, version, body());
  }

  LoggingSchema loggingSchema() {
    Map<List<String>, Formerly> clauses = new HashMap<>();
    formerly = clauses;
    String name = name("the schema's name");
    if (token.is("#") || VERSION.matcher(token.text()).matches()) {
      throw error(
          token, "this is a history; a schema has only names and types, and Tulip adds the rest");
    }
    return new LoggingSchema(name, body(), clauses);
  }

  Type typeAlone() {
    version = 1;
    typeAlone = true;
    Type type = type(0);
    if (token.kind() != Lexer.Kind.END) {
      throw unexpected("nothing after the type");
    }
    return type;
  }

  private StructType body() {
    expect("{");
    StructType fields = fields("}", 0);
    if (token.kind() != Lexer.Kind.END) {
      throw unexpected("nothing after the closing }");
    }
    return fields;
  }

  private StructType fields(String close, int depth) {
    List<Field> fields = new ArrayList<>();
    List<Token> starts = new ArrayList<>();
    do {
      starts.add(token);
      fields.add(field(fields.size(), depth));
    } while (accept(",") && !token.is(close));
    if (!accept(close)) {
      throw unexpected("a comma or " + close);
    }
    if (formerly == null) {
      new HistoryRules(fields, version, (index, problem) -> error(starts.get(index), problem))
          .check();
    } else {
      requireDistinctNames(fields, starts);
    }
    return new StructType(fields);
  }

  private void requireDistinctNames(List<Field> fields, List<Token> starts) {
    Set<String> keys = new HashSet<>();
    for (int i = 0; i < fields.size(); i++) {
      if (!keys.add(fields.get(i).key())) {
        throw error(
            starts.get(i),
            "two fields are named " + fields.get(i).name() + " (case does not count)");
      }
    }
  }

  private Field field(int position, int depth) {
    if (position == Limits.MAX_FIELD_ID) {
      throw error(token, "a struct has more than the limit of " + Limits.MAX_FIELD_ID + " fields");
    }
    if (++fieldCount > Limits.MAX_PATHS) {
      throw error(token, "there are more than the limit of " + Limits.MAX_PATHS + " fields in all");
    }
    int id = position + 1;
    if (formerly == null) {
      id = number("a field ID, as in 1: name string");
      expect(":");
    } else if (token.kind() == Lexer.Kind.NUMBER) {
      throw error(token, "a schema has no field IDs; a name of digits goes in backticks");
    }
    String name = name("a field name");
    accept(":");
    path.add(Field.key(name));
    Field field = clauses(Field.of(id, name, type(depth)));
    path.remove(path.size() - 1);
    return field;
  }

  private Field clauses(Field field) {
    int since = 1;
    int until = Field.NEVER;
    List<Integer> from = new ArrayList<>();
    String comment = null;
    Attributes attributes = Attributes.NONE;
    List<String> allowed = formerly == null ? HISTORY_CLAUSES : SCHEMA_CLAUSES;
    Set<String> seen = new HashSet<>();
    while (token.kind() == Lexer.Kind.WORD) {
      String clause = Field.key(token.text());
      if (clause.equals("not")) {
        throw error(token, "any field may be NULL; not null is for elements and map values");
      }
      if (!allowed.contains(clause)) {
        throw unexpected(String.join(", ", allowed) + " or a comma");
      }
      if (!seen.add(clause)) {
        throw error(token, "field " + field.name() + " has " + clause + " twice");
      }
      advance();
      switch (clause) {
        case "since" -> since = number("a version");
        case "until" -> until = number("a version");
        case "from" -> {
          do {
            from.add(number("a field ID"));
          } while (from.size() < Limits.MAX_FIELD_ID && accept("+"));
        }
        case "formerly" -> requireNonNull(formerly).put(List.copyOf(path), formerName());
        case "attributes" -> attributes = attributes();
        default -> comment = take(Lexer.Kind.STRING, "a comment in quotes");
      }
    }
    return new Field(
        field.id(), field.name(), field.type(), since, until, from, comment, attributes);
  }

  private Attributes attributes() {
    Map<String, String> values = new HashMap<>();
    expect("(");
    do {
      Token start = token;
      String name = Field.key(name("an attribute's name"));
      String value = accept("=") ? take(Lexer.Kind.STRING, "a value in quotes") : Attributes.TRUE;
      if (values.put(name, value) != null) {
        throw error(start, "the attribute " + name + " is given twice");
      }
    } while (accept(","));
    expect(")");
    return new Attributes(values);
  }

  private Formerly formerName() {
    return token.kind() == Lexer.Kind.NUMBER
        ? new Formerly.Id(number("a field ID"))
        : new Formerly.Name(name("the field's former name"));
  }

  private Type type(int depth) {
    Token start = token;
    String word = Field.key(take(Lexer.Kind.WORD, "a type"));
    Type type =
        switch (word) {
          case "struct" -> fields(">", open(start, depth));
          case "array" -> array(open(start, depth));
          case "map" -> map(open(start, depth));
          default -> scalar(start, word.equals("integer") ? "int" : word);
        };
    if (type.equals(ScalarType.TIMESTAMP)) {
      // On the wire it is a struct.
      checkDepth(start, depth);
    }
    return type;
  }

  private int open(Token start, int depth) {
    checkDepth(start, depth);
    expect("<");
    return depth + 1;
  }

  private void checkDepth(Token start, int depth) {
    if (depth == Limits.MAX_NESTING) {
      throw error(start, "types nest deeper than the limit of " + Limits.MAX_NESTING);
    }
  }

  private ArrayType array(int depth) {
    return new ArrayType(type(depth), closeNullable());
  }

  private MapType map(int depth) {
    Token start = token;
    if (!(type(depth) instanceof ScalarType key)) {
      throw error(start, "a map's key cannot be an array, a map or a struct");
    }
    expect(",");
    return new MapType(key, type(depth), closeNullable());
  }

  private boolean closeNullable() {
    boolean nullable = !accept("not");
    if (!nullable) {
      expect("null");
    }
    expect(">");
    return nullable;
  }

  private ScalarType scalar(Token start, String word) {
    Kind kind = KINDS.get(word);
    if (kind == null && token.kind() == Lexer.Kind.END) {
      throw unexpected("a type");
    }
    if (kind == null || token.is("with")) {
      String spelling = kind == null ? start.brief() : word + " with local time zone";
      throw error(start, "the type " + spelling + " is not supported; " + ScalarType.SUPPORTED);
    }
    int precision = kind == Kind.DECIMAL ? 10 : kind == Kind.TIMESTAMP ? 9 : 0;
    int scale = 0;
    if (accept("(")) {
      precision = number("a size");
      scale = kind == Kind.DECIMAL && accept(",") ? number("a scale") : 0;
      expect(")");
    } else if (token.kind() == Lexer.Kind.END && !typeAlone) {
      throw unexpected("the rest of the type");
    }
    try {
      return new ScalarType(kind, precision, scale);
    } catch (TulipException e) {
      throw error(start, e.getMessage());
    }
  }

  private String name(String what) {
    boolean quoted = token.kind() == Lexer.Kind.QUOTED_NAME && !token.text().isEmpty();
    if (quoted && token.text().chars().anyMatch(Character::isISOControl)) {
      throw error(token, "a name cannot hold a control character or a line break");
    }
    return quoted ? advance().text() : take(Lexer.Kind.WORD, what);
  }

  private int number(String what) {
    if (token.kind() == Lexer.Kind.NUMBER && token.text().length() > 9) {
      throw error(token, "this number is too large");
    }
    return Integer.parseInt(take(Lexer.Kind.NUMBER, what));
  }

  private String matching(Pattern pattern, String what) {
    if (!pattern.matcher(token.text()).matches()) {
      throw unexpected(what);
    }
    return advance().text();
  }

  private String take(Lexer.Kind kind, String what) {
    if (token.kind() != kind) {
      throw unexpected(what);
    }
    return advance().text();
  }

  private void expect(String expected) {
    if (!accept(expected)) {
      throw unexpected(expected);
    }
  }

  private boolean accept(String expected) {
    boolean found = token.is(expected);
    if (found) {
      advance();
    }
    return found;
  }

  private Token advance() {
    Token taken = token;
    token = lexer.next();
    return taken;
  }

  private TulipException unexpected(String expected) {
    return token.kind() == Lexer.Kind.END
        ? error(token, "the text is cut: it ends where " + expected + " should be")
        : error(token, "expected " + expected + ", found " + token.brief());
  }

  private TulipException error(Token at, String problem) {
    return lexer.error(at.offset(), problem);
  }
}
