package io.tulip.core.file;

import io.tulip.core.TulipException;
import io.tulip.core.encoding.Extents;
import io.tulip.core.plan.Column;
import io.tulip.core.plan.Resolver;
import io.tulip.core.plan.Skipped;
import io.tulip.core.plan.Source;
import io.tulip.core.vector.ContainerVector;
import io.tulip.core.vector.NestedVector;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.vector.Vector;
import io.tulip.core.wire.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a struct's NULLs or a container's offsets, and each child when it is asked for. */
final class NestedReader extends NodeReader {
  private final Source source;
  private final Skipped skipped;
  private final NestedVector vector;
  private final @Nullable ChildReader[] children;
  // Readers never go back, so a child that failed in this batch cannot be read again.
  private final @Nullable TulipException[] failures;
  private final Extents extents;
  private int[] entries = {};
  private Span childSlots = new Span();

  NestedReader(Block block, Node node, String path, Source source, Skipped skipped) {
    super(block, node);
    this.source = source;
    this.skipped = skipped;
    children = new ChildReader[source.children().size()];
    failures = new TulipException[children.length];
    vector = NestedVector.of(source.isContainer(), children.length, this::readChild);
    extents = new Extents(decoder, node.entries());
    for (Node child : source.isContainer() ? List.<Node>of() : node.children()) {
      if (!source.knownIds().contains(child.id())) {
        skipped.unknownId(path, child.id(), child.count());
      }
    }
  }

  @Override
  Vector readValues(Span span) {
    span.markNulls(vector);
    vector.unload();
    Arrays.fill(failures, null);
    if (vector instanceof ContainerVector containers) {
      if (span.picks == null) {
        readOffsets(span, containers.offsets);
      } else {
        pickOffsets(span, span.picks, containers.offsets);
      }
    } else {
      childSlots = span;
    }
    return vector;
  }

  private void readOffsets(Span span, int[] offsets) {
    long[] slices = block.scratch(span.count);
    extents.read(span.from, span.count, 0, slices);
    // Lengths first and sums second, which needs no branch on NULL. A NULL's offset is 0 so far.
    int[] positions = span.positions;
    boolean dense = span.isDense();
    for (int i = 0; i < span.count; i++) {
      offsets[(dense ? i : positions[i]) + 1] = ScalarVector.length(slices[i]);
    }
    int end = addUp(offsets, span.size);
    childSlots.setDense(extents.end() - end, end);
  }

  /** The children's slots are then the entries of the picked containers. */
  private void pickOffsets(Span span, int[] picks, int[] offsets) {
    if (span.count > 0) {
      int length = picks[span.count - 1] - picks[0] + 1;
      long[] slices = block.scratch(length);
      extents.read(picks[0], length, 0, slices);
      for (int i = 0, count = 0; i < span.count; i++) {
        long slice = slices[picks[i] - picks[0]];
        int size = ScalarVector.length(slice);
        offsets[span.positionOf(i) + 1] = size;
        if (entries.length < count + size) {
          entries = Arrays.copyOf(entries, Bytes.grownLength(entries.length, count + size));
        }
        for (int entry = 0; entry < size; entry++) {
          entries[count++] = ScalarVector.start(slice) + entry;
        }
      }
    }
    childSlots.setPicked(entries, addUp(offsets, span.size));
  }

  /** Turns lengths into offsets, and returns the last. */
  private static int addUp(int[] offsets, int size) {
    int end = 0;
    for (int i = 1; i <= size; i++) {
      end += offsets[i];
      offsets[i] = end;
    }
    return end;
  }

  private Vector readChild(int index) {
    TulipException failure = failures[index];
    if (failure != null) {
      throw failure;
    }
    try {
      ChildReader child = children[index];
      if (child == null) {
        child = new ChildReader(source.children().get(index));
        children[index] = child;
      }
      return child.read();
    } catch (TulipException e) {
      failures[index] = e;
      // Engines ask for a column long after they opened the file, so only here is it known.
      throw e.in(block.place());
    }
  }

  /** Reads every node that feeds one column. */
  private final class ChildReader {
    private final List<NodeReader> readers = new ArrayList<>();
    private final Resolver resolver;
    private final Vector[] written;

    ChildReader(Column column) {
      List<Source> present = new ArrayList<>();
      for (Source feed : column.sources()) {
        for (Node child : node.children(feed.id())) {
          if (!block.isSetAside(child)) {
            readers.add(NodeReader.of(block, child, column.path(), feed, skipped));
            present.add(feed);
          }
        }
      }
      resolver = new Resolver(column, present);
      written = new Vector[readers.size()];
    }

    Vector read() {
      for (int i = 0; i < written.length; i++) {
        written[i] = readers.get(i).read(childSlots);
      }
      return resolver.resolve(written, childSlots.size);
    }
  }
}
