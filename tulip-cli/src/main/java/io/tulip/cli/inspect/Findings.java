package io.tulip.cli.inspect;

import io.tulip.core.file.Salvage;
import io.tulip.core.storage.Place;
import io.tulip.core.text.Amounts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What is wrong with one file, in lines for a terminal. */
public final class Findings {
  private final Place file;
  private final List<String> lines = new ArrayList<>();
  private boolean hasFaults;
  private long lostRows;
  private boolean mayLackMore;

  public Findings(Place file) {
    this.file = file;
  }

  public void add(Salvage.Fault fault) {
    long lost = fault.lostRows().orElse(0);
    hasFaults = true;
    lostRows += lost;
    mayLackMore |= fault.lostRows().isEmpty();
    note(fault.problem() + (lost == 0 ? "" : " (" + Amounts.count(lost, "row") + ")"));
  }

  public void note(String text) {
    lines.add(file + ": " + text);
  }

  public boolean hasFaults() {
    return hasFaults;
  }

  public List<String> lines() {
    return lines;
  }

  /** As in "10 rows intact, 2 lost". */
  public String balance(long intactRows) {
    String lost = String.format(Locale.ROOT, "%,d lost", lostRows);
    if (mayLackMore) {
      lost = lostRows == 0 ? "and the file does not tell if it had more" : "at least " + lost;
    }
    return Amounts.count(intactRows, "row") + " intact, " + lost;
  }
}
