package io.tulip.core.vector;

import io.tulip.core.schema.ContainerType;
import java.util.Arrays;
import java.util.List;

/** Converts arrays or maps entry by entry. One entry that does not fit makes its container NULL. */
final class ContainerConversion implements Conversion {
  private final List<ContainerType.Part> parts;
  private final Conversion[] conversions;
  private final ContainerVector result;
  private final Gather withoutMisfits;

  ContainerConversion(ContainerType from, ContainerType to) {
    parts = to.parts();
    conversions = new Conversion[parts.size()];
    Arrays.setAll(
        conversions, i -> Conversion.between(from.parts().get(i).type(), parts.get(i).type()));
    result = new ContainerVector(parts.size(), null);
    withoutMisfits = new Gather(to);
  }

  @Override
  public Vector apply(Vector source) {
    ContainerVector containers = (ContainerVector) source;
    result.resize(source.size);
    result.mayHaveNulls = true;
    for (int i = 0; i < source.size; i++) {
      result.nulls[i] = source.isNull(i);
    }
    System.arraycopy(containers.offsets, 0, result.offsets, 0, source.size + 1);
    boolean hasMisfits = false;
    for (int part = 0; part < conversions.length; part++) {
      Vector before = containers.child(part);
      Vector after = conversions[part].apply(before);
      result.pin(part, after);
      hasMisfits |= after.mayHaveNulls && markMisfits(before, after, parts.get(part).nullable());
    }
    return hasMisfits ? dropTheirEntries() : result;
  }

  private boolean markMisfits(Vector before, Vector after, boolean nullable) {
    boolean found = false;
    for (int i = 0; i < result.size; i++) {
      for (int entry = result.offsets[i]; entry < result.offsets[i + 1]; entry++) {
        if (after.nulls[entry] && !(nullable && before.isNull(entry))) {
          result.nulls[i] = true;
          found = true;
        }
      }
    }
    return found;
  }

  private Vector dropTheirEntries() {
    withoutMisfits.start(result.size);
    for (int i = 0; i < result.size; i++) {
      withoutMisfits.choose(i, 0, i);
    }
    return withoutMisfits.from(new Vector[] {result});
  }
}
