package io.tulip.udf;

import io.tulip.core.Internal;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Description;

/** The functions, for a program that sets up a session. */
@Internal
public final class Functions {
  private Functions() {}

  /** A statement for each function, which gives it its name in a session. */
  public static List<String> registrations() {
    return Stream.of(
            ToTulip.class,
            FromTulip.class,
            TulipGet.class,
            TulipJson.class,
            TulipMeta.class,
            TulipValid.class)
        .map(
            type ->
                "CREATE TEMPORARY FUNCTION %s AS '%s'"
                    .formatted(type.getAnnotation(Description.class).name(), type.getName()))
        .toList();
  }
}
