package io.tulip.inputformat;

import io.tulip.core.Internal;
import io.tulip.serde.TulipSerDe;
import io.tulip.serde.metastore.HookAttachment;
import java.util.Set;
import org.apache.hadoop.hive.ql.io.StorageFormatDescriptor;

/** Gives {@code STORED AS TULIP} its meaning. Hive finds it as a service on its class path. */
@Internal
public final class TulipStorageFormat implements StorageFormatDescriptor {
  @Override
  public Set<String> getNames() {
    return Set.of("TULIP");
  }

  @Override
  public String getInputFormat() {
    return TulipInputFormat.class.getName();
  }

  @Override
  public String getOutputFormat() {
    return TulipOutputFormat.class.getName();
  }

  @Override
  public String getSerde() {
    // For a partition's SET FILEFORMAT, this is all that Hive asks of Tulip.
    HookAttachment.attach();
    return TulipSerDe.class.getName();
  }
}
