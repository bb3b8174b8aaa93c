package io.tulip.cli.infer;

import io.tulip.cli.values.Conventions;
import io.tulip.cli.values.Moment;
import io.tulip.cli.values.Numeral;

/** What one thread needs to make sense of a batch's scalars. */
record Reading(boolean cells, Conventions.DecimalMark decimalMark, Numeral numeral, Moment moment) {
  static Reading of(Conventions conventions, boolean cells) {
    return new Reading(
        cells,
        cells ? conventions.decimalMark() : Conventions.DecimalMark.NONE,
        new Numeral(),
        new Moment(conventions.dates()));
  }
}
