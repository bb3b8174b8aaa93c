package io.tulip.it.spark;

/** A metastore that runs Tulip's listener. */
class MetastoreListenerIT extends MetastoreContract {
  @Override
  String listeners() {
    return "io.tulip.serde.TulipSchemaListener";
  }
}
