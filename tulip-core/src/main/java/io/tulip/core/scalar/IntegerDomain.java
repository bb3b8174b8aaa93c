package io.tulip.core.scalar;

/** All the integers of one wire type. */
public record IntegerDomain(int wireType) implements ExactDomain {
  @Override
  public Shape shape() {
    return Shape.INTEGER;
  }

  @Override
  public int wholeDigits() {
    return Long.toString(max()).length();
  }

  @Override
  public boolean holdsAllOf(Domain other) {
    return other.shape() == Shape.INTEGER && other.min() >= min() && other.max() <= max();
  }
}
