package io.tulip.spark.ddl;

import io.tulip.core.TulipException;
import io.tulip.core.scalar.Shape;
import io.tulip.core.schema.Attributes;
import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.LocalTimes;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.SchemaEdit;
import io.tulip.spark.catalog.Collations;
import io.tulip.spark.catalog.HiveStorage;
import io.tulip.spark.interop.Scala;
import io.tulip.spark.types.ColumnList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/** Turns the changes of one ALTER TABLE into a history's next version. */
final class ColumnEdits {
  private final CatalogTable table;
  private final SchemaEdit edit;
  // The fields that the statement moves, or gives a comment.
  private final Set<List<String>> described = new HashSet<>();

  private ColumnEdits(CatalogTable table, History history) {
    this.table = table;
    edit = new SchemaEdit(history);
  }

  static History apply(CatalogTable table, History history, TableChange... changes) {
    ColumnEdits edits = new ColumnEdits(table, history);
    for (TableChange change : changes) {
      if (change instanceof TableChange.UpdateColumnComment
          || change instanceof TableChange.UpdateColumnPosition) {
        edits.described.add(List.of(((TableChange.ColumnChange) change).fieldNames()));
      }
    }
    for (TableChange change : changes) {
      edits.apply((TableChange.ColumnChange) change);
    }
    return Evolution.IN_SQL.apply(history, edits.edit.result());
  }

  private void apply(TableChange.ColumnChange change) {
    List<String> path = List.of(change.fieldNames());
    requireNoPartitionKey(path.get(0));
    if (change instanceof TableChange.AddColumn add) {
      add(path, add);
    } else if (change instanceof TableChange.DeleteColumn drop) {
      if (!drop.ifExists() || edit.has(path)) {
        requireUnclustered(path);
        edit.drop(path);
      }
    } else if (change instanceof TableChange.RenameColumn rename) {
      requireUnclustered(path);
      if (path.size() == 1) {
        requireNoPartitionKey(rename.newName());
      }
      edit.rename(path, rename.newName());
    } else if (change instanceof TableChange.UpdateColumnType retype) {
      retype(path, retype.newDataType());
    } else if (change instanceof TableChange.UpdateColumnPosition move) {
      move(path, move.position());
    } else if (change instanceof TableChange.UpdateColumnComment comment) {
      String text = comment.newComment();
      edit.comment(path, (text == null || text.isEmpty()) ? null : text);
    } else if (!(change instanceof TableChange.UpdateColumnNullability nulls && nulls.nullable())) {
      throw noConstraints(path);
    }
  }

  private void add(List<String> path, TableChange.AddColumn add) {
    if (!add.isNullable() || add.defaultValue() != null) {
      throw noConstraints(path);
    }
    edit.add(path, declared(path, add.dataType()).withComment(add.comment()));
    if (add.position() != null) {
      move(path, add.position());
    }
  }

  private void move(List<String> path, TableChange.ColumnPosition position) {
    edit.move(path, position instanceof TableChange.After after ? after.column() : null);
  }

  /** Between the two kinds of timestamp only the mark changes, and the stored digits stay. */
  private void retype(List<String> path, DataType spark) {
    Field wanted = declared(path, spark);
    boolean isTimestamp = wanted.type().equals(ScalarType.TIMESTAMP);
    String zone = LocalTimes.areIn(wanted) ? Attributes.ZONE_LOCAL : "";
    // DESCRIBE calls a local time a timestamp, and CHANGE COLUMN must repeat the type to set a
    // comment.
    boolean marks = isTimestamp && (LocalTimes.areIn(wanted) || !described.contains(path));
    edit.retype(
        path,
        old -> {
          Shape shape = old instanceof ScalarType scalar ? scalar.shape() : null;
          if (isTimestamp && shape == Shape.DATE && !LocalTimes.areIn(wanted)) {
            throw new TulipException(
                    "a date has no zone, so %s would show other days"
                        .formatted(String.join(".", path)))
                .withRemedy("Retype it to TIMESTAMP_NTZ");
          }
          return (isTimestamp && shape == Shape.TIMESTAMP) ? old : wanted.type();
        },
        field ->
            (marks && LocalTimes.areIn(field) != LocalTimes.areIn(wanted))
                ? field.withAttribute(Attributes.ZONE, zone)
                : field);
  }

  private Field declared(List<String> path, DataType type) {
    StructField column = DataTypes.createStructField(path.get(path.size() - 1), type, true);
    Collations.requireNoneIn(table, DataTypes.createStructType(List.of(column)));
    return ColumnList.declared(column);
  }

  private void requireNoPartitionKey(String name) {
    if (HiveStorage.partitionKeys(table).contains(Field.key(name))) {
      throw new TulipException(name + " is a partition column, which cannot be changed");
    }
  }

  /** The metastore's list of such columns would name one that is gone. */
  private void requireUnclustered(List<String> path) {
    Stream<String> clustered =
        Scala.optional(table.bucketSpec()).stream()
            .flatMap(
                buckets ->
                    Stream.of("bucketColumnNames", "sortColumnNames")
                        .flatMap(list -> Scala.<String>list(Scala.call(buckets, list)).stream()));
    if (path.size() == 1 && clustered.anyMatch(path.get(0)::equalsIgnoreCase)) {
      throw new TulipException("its files are clustered or sorted by " + path.get(0))
          .withRemedy("Change that column in Hive");
    }
  }

  private static TulipException noConstraints(List<String> path) {
    return new TulipException(
        "%s can be neither NOT NULL nor given a default, since older rows lack it"
            .formatted(String.join(".", path)));
  }
}
