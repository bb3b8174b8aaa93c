package io.tulip.core.vector;

import io.tulip.core.schema.ContainerType;
import java.util.Arrays;
import java.util.List;

/** Converts arrays or maps entry by entry. One entry that does not fit makes its container NULL. */
final class ContainerConversion implements Conversion {
  private final List<ContainerType.Part> parts;
  private final Conversion[] conversions;
  private final ContainerVector result;

  ContainerConversion(ContainerType from, ContainerType to) {
    parts = to.parts();
    conversions = new Conversion[parts.size()];
    Arrays.setAll(
        conversions, i -> Conversion.between(from.parts().get(i).type(), parts.get(i).type()));
    result = new ContainerVector(parts.size(), null);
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
    for (int part = 0; part < conversions.length; part++) {
      Vector before = containers.child(part);
      Vector after = conversions[part].apply(before);
      result.pin(part, after);
      if (after.mayHaveNulls) {
        dropMisfits(before, after, parts.get(part).nullable());
      }
    }
    return result;
  }

  private void dropMisfits(Vector before, Vector after, boolean nullable) {
    for (int i = 0; i < result.size; i++) {
      for (int entry = result.offsets[i]; entry < result.offsets[i + 1]; entry++) {
        result.nulls[i] |= after.nulls[entry] && !(nullable && before.isNull(entry));
      }
    }
  }
}
