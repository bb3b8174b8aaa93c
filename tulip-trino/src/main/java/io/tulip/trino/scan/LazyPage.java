package io.tulip.trino.scan;

import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.connector.SourcePage;
import java.util.Arrays;
import java.util.function.ObjLongConsumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A page that decodes each column when it is first asked for, so that a filter may spare some. */
final class LazyPage implements SourcePage {
  private final Decoding decoding;
  private final @Nullable Block[] blocks;

  // Which of the batch's rows are left; null for all.
  private int @Nullable [] selected;
  private int size;
  private long decodedBytes;

  interface Decoding {
    Block decode(LazyPage page, int column);
  }

  LazyPage(int size, int columns, Decoding decoding) {
    this.size = size;
    this.decoding = decoding;
    blocks = new Block[columns];
  }

  long decodedBytes() {
    return decodedBytes;
  }

  @Override
  public int getPositionCount() {
    return size;
  }

  @Override
  public int getChannelCount() {
    return blocks.length;
  }

  @Override
  public long getSizeInBytes() {
    return sum(Block::getSizeInBytes);
  }

  @Override
  public long getRetainedSizeInBytes() {
    return sum(Block::getRetainedSizeInBytes);
  }

  @Override
  public void retainedBytesForEachPart(ObjLongConsumer<Object> consumer) {
    for (Block block : blocks) {
      if (block != null) {
        block.retainedBytesForEachPart(consumer);
      }
    }
  }

  @Override
  public Block getBlock(int column) {
    Block block = blocks[column];
    if (block == null) {
      block = decoding.decode(this, column);
      decodedBytes += block.getRetainedSizeInBytes();
      if (selected != null) {
        block = block.getPositions(selected, 0, size);
      }
      blocks[column] = block;
    }
    return block;
  }

  @Override
  public Page getPage() {
    Block[] all = new Block[blocks.length];
    Arrays.setAll(all, this::getBlock);
    return new Page(size, all);
  }

  @Override
  public void selectPositions(int[] positions, int offset, int count) {
    int[] kept = Arrays.copyOfRange(positions, offset, offset + count);
    for (int column = 0; column < blocks.length; column++) {
      Block block = blocks[column];
      if (block != null) {
        blocks[column] = block.getPositions(kept, 0, count);
      }
    }
    int[] before = selected;
    selected = before == null ? kept : Arrays.stream(kept).map(row -> before[row]).toArray();
    size = count;
  }

  private long sum(ToLongFunction<Block> measure) {
    long sum = 0;
    for (Block block : blocks) {
      sum += block == null ? 0 : measure.applyAsLong(block);
    }
    return sum;
  }
}
