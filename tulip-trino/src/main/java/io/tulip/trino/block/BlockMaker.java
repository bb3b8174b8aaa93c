package io.tulip.trino.block;

import io.trino.spi.block.ArrayBlock;
import io.trino.spi.block.Block;
import io.trino.spi.block.RowBlock;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Type;
import io.trino.spi.type.VariableWidthType;
import io.tulip.core.vector.ContainerVector;
import io.tulip.core.vector.NestedVector;
import io.tulip.core.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Copies a vector into a block, since a scan uses its vectors again and Trino keeps its blocks. */
public interface BlockMaker {
  Block make(Vector vector);

  /** For the vectors of one column in one file. */
  static BlockMaker of(Type type) {
    if (type instanceof RowType row) {
      return ofRows(row.getFields().stream().map(field -> of(field.getType())).toList());
    }
    if (type instanceof ArrayType array) {
      BlockMaker elements = of(array.getElementType());
      return vector ->
          ArrayBlock.fromElementBlock(
              vector.size,
              Validity.of(vector),
              offsetsOf(vector),
              elements.make(childOf(vector, 0)));
    }
    if (type instanceof MapType map) {
      BlockMaker keys = of(map.getKeyType());
      BlockMaker values = of(map.getValueType());
      return vector ->
          map.createBlockFromKeyValue(
              Validity.of(vector),
              offsetsOf(vector),
              keys.make(childOf(vector, 0)),
              values.make(childOf(vector, 1)));
    }
    if (type instanceof TimestampType || type instanceof TimestampWithTimeZoneType) {
      return TimestampBlocks.of(type);
    }
    return type instanceof VariableWidthType ? new TextBlocks() : NumberBlocks.of(type);
  }

  private static BlockMaker ofRows(List<BlockMaker> fields) {
    return vector -> {
      Block[] blocks = new Block[fields.size()];
      Arrays.setAll(blocks, i -> fields.get(i).make(childOf(vector, i)));
      return RowBlock.fromNotNullSuppressedFieldBlocks(vector.size, Validity.of(vector), blocks);
    };
  }

  private static Vector childOf(Vector vector, int index) {
    return ((NestedVector) vector).child(index);
  }

  private static int[] offsetsOf(Vector vector) {
    return Arrays.copyOf(((ContainerVector) vector).offsets, vector.size + 1);
  }
}
