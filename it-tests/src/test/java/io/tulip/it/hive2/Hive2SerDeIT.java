package io.tulip.it.hive2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.it.data.HiveObjects;
import io.tulip.it.data.SerDeContract;
import io.tulip.serde.TulipSerDe;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The same class on Hive 2.3, which is what Spark runs. */
@Tag("hive2")
class Hive2SerDeIT extends SerDeContract {
  @Override
  protected HiveObjects objects() {
    return HiveObjects.ofHive2();
  }

  /** Through Hive 2.3's own declaration, which these tests are not compiled against. */
  @Override
  protected void initialize(TulipSerDe serDe, Properties table) {
    try {
      AbstractSerDe.class
          .getMethod("initialize", Configuration.class, Properties.class)
          .invoke(serDe, null, table);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void runsTheBundleWithNoClassOfHive4() {
    assertThat(origin(TulipSerDe.class)).contains("tulip-bundle-").endsWith(".jar");
    assertThat(origin(AbstractSerDe.class)).endsWith("hive-exec-2.3.10.jar");
    assertThatThrownBy(() -> Class.forName("org.apache.hadoop.hive.serde2.io.DateWritableV2"))
        .isInstanceOf(ClassNotFoundException.class)
        .hasMessageContaining("DateWritableV2");
  }

  @Test
  void prefersTheTablesHistoryToAPartitionsCopy() throws SerDeException {
    var table = new Properties();
    table.setProperty("name", "t");
    table.setProperty("tulip.schema", "t v2 {1: a int until 2, 2: b int}");
    var partition = new Properties(table);
    partition.setProperty("tulip.schema", "t v1 {1: a int, 2: b int}");
    var serDe = new TulipSerDe();

    initialize(serDe, partition);

    assertThat(serDe.getObjectInspector().getTypeName()).isEqualTo("struct<b:int>");
  }

  private static String origin(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation().getPath();
  }
}
