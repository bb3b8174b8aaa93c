package io.tulip.it.spark;

/** A metastore that takes no listener, as a hosted one. */
class MetastoreIT extends MetastoreContract {
  @Override
  String listeners() {
    return "";
  }
}
