package io.tulip.spark.vector;

import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;

/** One entry of a vector of maps. Its keys and values are each decoded only if asked for. */
final class MapValue extends MapData {
  private static final long serialVersionUID = 1;

  private VectorColumn maps;
  private int from;
  private int size;

  MapValue(VectorColumn maps, int from, int size) {
    this.maps = maps;
    this.from = from;
    this.size = size;
  }

  @Override
  public int numElements() {
    return size;
  }

  @Override
  public ArrayData keyArray() {
    return new ArrayValue(maps.getChild(0), from, size);
  }

  @Override
  public ArrayData valueArray() {
    return new ArrayValue(maps.getChild(1), from, size);
  }

  @Override
  public MapData copy() {
    return new ArrayBasedMapData(keyArray().copy(), valueArray().copy());
  }
}
