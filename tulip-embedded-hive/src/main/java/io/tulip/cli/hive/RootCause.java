package io.tulip.cli.hive;

import io.tulip.core.storage.Drafts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the one line worth reading in a failure that has passed through Hive. */
public final class RootCause {
  /** By name, because most of Tulip's failures arrive as text. */
  private static final String TULIP_EXCEPTION = "io.tulip.core.TulipException";

  private static final Pattern OBJECT_NAME = Pattern.compile("s3a://\\S*[^\\s:]");

  private RootCause() {}

  /**
   * Returns the message of the outermost TulipException, if there is one among the causes or in
   * their text, and otherwise the innermost message that explains anything.
   */
  public static String message(Throwable failure) {
    List<Throwable> chain = chain(failure);
    return tulipMessage(chain)
        .orElseGet(
            () -> {
              String innermost = Drafts.withRealNames(innermostMessage(chain));
              return Kerberos.explain(chain, innermost).orElse(innermost);
            });
  }

  private static Optional<String> tulipMessage(List<Throwable> chain) {
    Optional<String> thrown =
        chain.stream().filter(RootCause::isTulips).findFirst().map(Throwable::getMessage);
    return thrown.or(
        () ->
            chain.stream()
                .flatMap(link -> new ErrorText(link).messageOf(TULIP_EXCEPTION).stream())
                .findFirst());
  }

  private static String innermostMessage(List<Throwable> chain) {
    var innermost = new ErrorText(chain.get(0));
    for (Throwable link : chain) {
      if (innermost.isDiagnosis()) {
        break;
      }
      if (link.getMessage() != null || link instanceof RuntimeException || link instanceof Error) {
        innermost = new ErrorText(link);
      }
    }
    return withObjectName(innermost.rootMessage(), chain);
  }

  /** S3's own message says what went wrong, and only S3A's around it says where. */
  private static String withObjectName(String message, List<Throwable> chain) {
    return chain.stream()
        .flatMap(link -> OBJECT_NAME.matcher(String.valueOf(link.getMessage())).results())
        .map(MatchResult::group)
        .findFirst()
        .filter(name -> !message.contains(name))
        .map(name -> name + ": " + message)
        .orElse(message);
  }

  private static boolean isTulips(Throwable failure) {
    for (Class<?> type = failure.getClass(); type != null; type = type.getSuperclass()) {
      if (type.getName().equals(TULIP_EXCEPTION)) {
        return true;
      }
    }
    return false;
  }

  private static List<Throwable> chain(Throwable failure) {
    List<Throwable> chain = new ArrayList<>();
    for (Throwable link = failure; link != null && !chain.contains(link); link = causeOf(link)) {
      chain.add(link);
    }
    return chain;
  }

  private static @Nullable Throwable causeOf(Throwable failure) {
    return failure.getCause() != null ? failure.getCause() : ServerFailures.behind(failure);
  }
}
