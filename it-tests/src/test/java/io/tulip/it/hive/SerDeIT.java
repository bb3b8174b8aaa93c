package io.tulip.it.hive;

import io.tulip.it.data.HiveObjects;
import io.tulip.it.data.SerDeContract;
import io.tulip.serde.TulipSerDe;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.SerDeException;

class SerDeIT extends SerDeContract {
  @Override
  protected HiveObjects objects() {
    return HiveObjects.ofHive4();
  }

  @Override
  protected void initialize(TulipSerDe serDe, Properties table) throws SerDeException {
    serDe.initialize(new Configuration(false), table, null);
  }
}
