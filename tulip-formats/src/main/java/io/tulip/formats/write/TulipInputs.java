package io.tulip.formats.write;

import io.tulip.core.TulipException;
import io.tulip.ingest.records.InputFile;
import java.io.IOException;
import java.util.List;

/** Tells whether a conversion's inputs are Tulip files already. */
public final class TulipInputs {

  private TulipInputs() {}

  /** Fails if only some are. A stream is not looked at, since it can be read only once. */
  public static boolean areAll(List<InputFile> inputs) throws IOException {
    InputFile tulip = null;
    InputFile other = null;
    for (InputFile input : inputs) {
      if (input.length() > 0 && input.isTulip()) {
        tulip = input;
      } else if (input.length() != 0) {
        other = input;
      }
    }
    if (tulip != null && other != null) {
      throw new TulipException("this is not a Tulip file, but " + tulip.name() + " is")
          .withRemedy("Convert the two kinds apart")
          .in(other.name());
    }
    return tulip != null;
  }
}
