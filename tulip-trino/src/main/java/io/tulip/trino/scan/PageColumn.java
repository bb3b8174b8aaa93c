package io.tulip.trino.scan;

import io.trino.plugin.hive.HiveColumnHandle;
import io.trino.spi.block.Block;
import io.trino.spi.block.RunLengthEncodedBlock;
import io.trino.spi.connector.ColumnHandle;
import io.tulip.core.file.BoundField;
import io.tulip.core.schema.View;
import io.tulip.core.vector.StructVector;
import io.tulip.trino.block.BlockMaker;
import io.tulip.trino.split.TulipSplit;
import io.tulip.trino.table.TulipColumnHandle;
import io.tulip.trino.table.TulipTableHandle;

/** Gives one column of each page. */
interface PageColumn {
  Block of(StructVector batch);

  static PageColumn of(ColumnHandle handle, View view, TulipSplit split, TulipTableHandle table) {
    if (handle instanceof TulipColumnHandle column) {
      BoundField field = BoundField.of(column.path(), view.columns());
      BlockMaker maker = BlockMaker.of(column.type());
      return batch -> maker.make(field.in(batch));
    }
    Block value = split.valueOf((HiveColumnHandle) handle, table).asBlock();
    return batch -> RunLengthEncodedBlock.create(value, batch.size);
  }
}
