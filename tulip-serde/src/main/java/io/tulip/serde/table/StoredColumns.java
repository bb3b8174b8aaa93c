package io.tulip.serde.table;

import io.tulip.core.TulipException;
import io.tulip.core.schema.PropertyForm;
import io.tulip.core.schema.StructType;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** A column list in the form in which Hive passes it to a SerDe. */
public record StoredColumns(
    String joinedNames, String delimiter, String joinedTypes, String joinedComments) {
  public List<String> names() {
    return joinedNames.isEmpty()
        ? List.of()
        : List.of(joinedNames.split(Pattern.quote(delimiter), -1));
  }

  public List<TypeInfo> types() {
    return TypeInfoUtils.getTypeInfosFromTypeString(joinedTypes);
  }

  /** One for each name, null where there is none. */
  public List<@Nullable String> comments() {
    String[] comments = Arrays.copyOf(joinedComments.split("\0", -1), names().size());
    Arrays.setAll(comments, i -> "".equals(comments[i]) ? null : comments[i]);
    return Arrays.asList(comments);
  }

  StructType toStruct() {
    if (names().isEmpty()) {
      throw new TulipException("give it a column list, or a history in " + PropertyForm.KEY);
    }
    return HiveTypes.toStruct("", names(), types(), comments());
  }
}
