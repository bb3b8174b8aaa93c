package io.tulip.core.file;

import io.tulip.core.CorruptDataException;
import io.tulip.core.Limits;
import io.tulip.core.encoding.Decoder;
import io.tulip.core.encoding.Encoding;
import io.tulip.core.encoding.Inflater;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.wire.Bytes;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.Wire;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** One block of an open file. Chunks are read, verified and inflated only when asked for. */
final class Block {
  /** Reading through a gap of this size is cheaper than another request. */
  static final int MAX_GAP = 32 << 10;

  final Outline outline;
  final Node root;
  private final FileBytes file;
  private final Buffers buffers;
  // Where each segment goes in the buffer, and where the last one ends.
  private final int[] places;
  private final BitSet loaded = new BitSet();
  private final Set<Node> setAside = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The memory that a reader's blocks use in turn. */
  static final class Buffers implements AutoCloseable {
    final Inflater inflater = new Inflater();
    private byte[] chunks = Bytes.EMPTY;
    private long[] scratch = {};

    /** For use within one call. */
    long[] scratch(int length) {
      if (scratch.length < length) {
        scratch = new long[Bytes.grownLength(scratch.length, length)];
      }
      return scratch;
    }

    long heldBytes() {
      return chunks.length + (long) Long.BYTES * scratch.length + inflater.heldBytes();
    }

    @Override
    public void close() {
      inflater.close();
    }
  }

  /** Ends the life of the block that used the buffers before. */
  Block(FileBytes file, Outline outline, Buffers buffers) {
    this.file = file;
    this.outline = outline;
    this.buffers = buffers;
    root = outline.root();
    places = new int[outline.segments().size() + 1];
    for (int i = 1; i < places.length; i++) {
      places[i] = places[i - 1] + segment(i - 1).length();
    }
    buffers.inflater.recycle();
  }

  int rows() {
    return root.count();
  }

  /** How messages name the block. */
  String place() {
    return file.name() + ", block at offset " + outline.entry().offset();
  }

  /** The bytes of the segments that nobody has asked for. */
  long unreadBytes() {
    return outline.bytes() - loaded.stream().mapToLong(number -> segment(number).length()).sum();
  }

  /** Ends the life of every chunk that was opened. They stay loaded. */
  void closeChunks() {
    buffers.inflater.recycle();
  }

  /** Hides a node from readers, which must then step over every row that has a value in it. */
  void setAside(Node node) {
    setAside.add(node);
  }

  boolean isSetAside(Node node) {
    return setAside.contains(node);
  }

  long[] scratch(int length) {
    return buffers.scratch(length);
  }

  /** Reads and verifies these nodes' chunks, in as few requests as is sensible. */
  void load(Collection<Node> nodes) throws IOException {
    BitSet wanted = new BitSet();
    for (Node node : nodes) {
      if (node.segment() != Segment.NONE) {
        wanted.set(node.segment());
      }
    }
    load(wanted);
  }

  /** Every chunk. */
  void loadAll() throws IOException {
    load(root.withDescendants());
  }

  /** Verifies the segments that hold no chunk, and so no value. */
  void verifyTheRest() throws IOException {
    BitSet all = new BitSet();
    all.set(0, outline.segments().size());
    load(all);
    for (Node node : root.withDescendants()) {
      var unused = index(node);
    }
  }

  /** Null for a node that has none. */
  @Nullable MembershipFilter index(Node node) {
    int number = node.index();
    if (number == Segment.NONE) {
      return null;
    }
    loadUnchecked(number);
    try {
      return new MembershipFilter(buffers.chunks, places[number], segment(number).length());
    } catch (CorruptDataException e) {
      throw damaged(number, e.getMessage());
    }
  }

  /** Opens a node's chunk: which slots it fills and, unless it is a struct, its values. */
  Chunk open(Node node) {
    return read(
        node,
        (presence, in) -> {
          Decoder values =
              node.wireType() == Wire.STRUCT
                  ? (from, count, out) -> {}
                  : Decoder.open(node.wireType(), node.count(), in, buffers.inflater);
          in.requireEnd();
          return new Chunk(presence, values);
        });
  }

  /** How a node that is not a struct stores its values or, for a container, its sizes. */
  Encoding encoding(Node node) {
    return read(node, (presence, in) -> Encoding.read(in));
  }

  /** A scalar node's distinct values, if it lists them. Its other bytes are not inflated. */
  Optional<ScalarVector> dictionary(Node node) {
    return read(
        node,
        (presence, in) ->
            Encoding.read(in) == Encoding.DICTIONARY
                ? Optional.of(
                    Decoder.readEntries(node.wireType(), node.count(), in, buffers.inflater))
                : Optional.empty());
  }

  record Chunk(Presence presence, Decoder values) {}

  CorruptDataException damaged(Node node, String problem) {
    long offset =
        node.segment() == Segment.NONE
            ? outline.entry().offset()
            : outline.positionOf(node.segment());
    return Layout.damaged(file.name(), "the chunk of field ID " + node.id(), offset, problem);
  }

  private <T> T read(Node node, BiFunction<Presence, Cursor, T> afterPresence) {
    Cursor in = chunkOf(node);
    try {
      return afterPresence.apply(Presence.read(node, in, buffers.inflater), in);
    } catch (CorruptDataException e) {
      throw damaged(node, e.getMessage());
    }
  }

  /** A cursor over a node's chunk. */
  Cursor chunkOf(Node node) {
    if (node.segment() == Segment.NONE) {
      return new Cursor(buffers.chunks, 0, 0);
    }
    Cursor stored = stored(node.segment());
    if (!segment(node.segment()).isSection()) {
      return new Cursor(stored.array(), stored.position() + node.offset(), node.length());
    }
    try {
      Inflater.Section shared = buffers.inflater.readSection(stored, Limits.MAX_BLOCK_BYTES);
      stored.requireEnd();
      if (node.offset() + node.length() > shared.length) {
        throw stored.malformed("it lies outside its segment");
      }
      return new Cursor(shared.array, shared.offset + node.offset(), node.length());
    } catch (CorruptDataException e) {
      throw damaged(node, e.getMessage());
    }
  }

  /** A segment as the file has it, verified. */
  Cursor stored(int number) {
    loadUnchecked(number);
    return new Cursor(buffers.chunks, places[number], segment(number).length());
  }

  private void loadUnchecked(int segment) {
    if (segment == Segment.NONE || loaded.get(segment)) {
      return;
    }
    BitSet wanted = new BitSet();
    wanted.set(segment);
    try {
      load(wanted);
    } catch (IOException e) {
      throw new UncheckedIOException(file.name() + ": " + e.getMessage(), e);
    }
  }

  private void load(BitSet missing) throws IOException {
    missing.andNot(loaded);
    long needed = (long) places[places.length - 1] + Inflater.PADDING;
    if (!missing.isEmpty() && buffers.chunks.length < needed) {
      buffers.chunks = new byte[Bytes.grownLength(0, needed + needed / 8)];
    }
    for (int first = missing.nextSetBit(0), next; first >= 0; first = next) {
      int last = first;
      while ((next = missing.nextSetBit(last + 1)) >= 0 && canJoin(last, next)) {
        last = next;
      }
      file.read(
          outline.positionOf(first),
          buffers.chunks,
          places[first],
          places[last + 1] - places[first]);
    }
    for (int number = missing.nextSetBit(0); number >= 0; number = missing.nextSetBit(number + 1)) {
      Segment segment = segment(number);
      if (Layout.checksum(buffers.chunks, places[number], segment.length()) != segment.checksum()) {
        throw damaged(number, "its checksum does not match");
      }
      loaded.set(number);
    }
  }

  /** A gap that holds verified bytes is not read again, since nothing would verify the new ones. */
  private boolean canJoin(int last, int next) {
    int gap = places[next] - places[last + 1];
    int nextLoaded = loaded.nextSetBit(last);
    return gap <= MAX_GAP
        && segment(next).offset() - segment(last).end() == gap
        && (nextLoaded < 0 || nextLoaded > next);
  }

  private CorruptDataException damaged(int segment, String problem) {
    String part = "a segment";
    for (Node node : root.withDescendants()) {
      if (node.segment() == segment) {
        return damaged(node, problem);
      }
      part = node.index() == segment ? "the index of field ID " + node.id() : part;
    }
    return Layout.damaged(file.name(), part, outline.positionOf(segment), problem);
  }

  private Segment segment(int number) {
    return outline.segments().get(number);
  }
}
