package io.tulip.ingest.infer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.StructType;
import io.tulip.ingest.convert.Rejects;
import io.tulip.ingest.records.InputFile;
import io.tulip.ingest.records.Inputs;
import io.tulip.ingest.records.Pass;
import io.tulip.ingest.records.ReadOptions;
import io.tulip.ingest.values.Conventions;
import io.tulip.ingest.work.Progress;
import io.tulip.ingest.work.Workers;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaInferenceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          7 ; 7500000000                            | bigint
          1 ; 2.5 ; NaN                             | double
          9007199254740993 ; 0.5                    | decimal(20,1)
          9223372036854775807                       | bigint
          9223372036854775808                       | decimal(19,0)
          18446744073709551615                      | decimal(20,0)
          0.1234567890123456789012345678901234567891 | string
          1e999                                     | string
          1 ; 'x'                                   | string
          '1'                                       | string
          'a' ; {'id':1}                            | string
          null                                      | string
          []                                        | array<string>
          ['a',true]                                | array<string>
          '2027-01-02' ; '2027-01-02 03:04'         | timestamp(6)
          '2027-01-02T03:04:05.123456789Z'          | timestamp
          '2027-01-02T03:04:05Z' ; '2027-01-02'     | string
          '2027.1.2'                                | string
          {'a.org':1,'10.0.0.1':2}                  | map<string, bigint>
          {'http.code':1,'http.verb':'GET'}         | struct
          """)
  void findsThePlainestTypeThatHoldsEveryValue(String values, String type) throws IOException {
    assertThat(survey(records(values)).schema("t").fields().fields().get(0).type().brief())
        .isEqualTo(type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int                 | 7                     | int
          int                 | 7500000000            | bigint
          int                 | 0.5                   | double
          bigint              | 0.5                   | double
          bigint              | 0.1234567890123456789 | decimal(38,19)
          bigint              | 0.5 ; 'x'             | double, v__text string
          bigint              | 0.5 ; 1e999           | double, v__text string
          bigint              | NaN                   | bigint, v__text string
          bigint              | 18446744073709551615  | decimal(20,0)
          decimal(20,1)       | 0.25                  | decimal(21,2)
          bigint              | '7'                   | bigint, v__text string
          double              | 1                     | double
          double              | 0.10000000000000001   | double
          double              | 9007199254740993      | double, v__text string
          string              | 1                     | string
          string              | {'a':1} ; []          | string, v__struct struct, v__text string
          boolean             | 1                     | boolean, v__text string
          varchar(2)          | 'abc'                 | string
          array<int>          | ['x']                 | array<int>, v__text string
          map<int, int>       | {'x':1}               | map<int, int>, v__text string
          date                | '2027-01-02T03:04:05Z' | date, v__text string
          date                | '2027-01-02 03:04:05' | timestamp(6)
          array<int not null> | [null]                | array<int>
          map<string, int>    | {'a':1}               | map<string, int>
          struct<a int>       | null                  | struct
          """)
  void widensAColumnWithinItsKindAndAddsSiblingsForTheRest(
      String before, String values, String after) throws IOException {
    History history = Evolution.start(LoggingSchema.parse("t { absent int, v " + before + " }"));

    LoggingSchema wanted =
        survey(records(values)).schema("t", history.fields(), Set.of(), new EmptyTable());

    assertThat(wanted.fields().fields())
        .extracting(field -> field.name() + " " + field.type().brief())
        .hasToString("[absent int, v " + after + "]");
  }

  @Test
  void aKeyKeepsItsColumnWhenARivalAppears() throws IOException {
    StructType monday = survey("{'Cost Total $':1,'userId':1}").schema("t").fields();

    LoggingSchema tuesday =
        survey("{'Cost Total €':2,'USERID':2}").schema("t", monday, Set.of(), new EmptyTable());

    assertThat(tuesday.toString())
        .matches(
            "t \\{\\s+cost_total bigint attributes.* comment 'Cost Total \\$',\\s+userId bigint,\\s+cost_total_\\w{8} bigint attributes.* comment 'Cost Total €'\\s+}");
    assertThat(LoggingSchema.parse(tuesday.toString()).toString()).isEqualTo(tuesday.toString());
  }

  @Test
  void endlessKeysMakeAMapAtAnyDepth() throws IOException {
    String text =
        IntStream.range(0, 30_000)
            .mapToObj(i -> "{'n':1,'id%05d':1,'by':{'u%05d':2}}\n".formatted(i, i))
            .collect(Collectors.joining());

    assertThat(survey(text).schema("t").fields().fields())
        .extracting(field -> field.name() + " " + field.type())
        .containsExactly("n bigint", "by map<string, bigint>", "other_fields map<string, string>");
  }

  @Test
  void keysThatMultiplyAcrossLevelsMakeAMapAndSpareTheOtherColumns() throws IOException {
    IntFunction<String> name = i -> "x" + (char) ('g' + i / 20) + (char) ('g' + i % 20);
    String text =
        IntStream.range(0, 250 * 250)
            .mapToObj(
                i ->
                    "{'n':1,'by':{'%s':{'%s':1}}}\n"
                        .formatted(name.apply(i % 250), name.apply(i / 250)))
            .collect(Collectors.joining());

    assertThat(survey(text).schema("t").fields().fields())
        .extracting(field -> field.name() + " " + field.type().brief())
        .containsExactly("n bigint", "by map<string, struct>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          []                              | array<string>       | guessed
          [] / null / [null]              | array<string>       | guessed
          [] / [[]] / [[1]]               | array<array<bigint>> | key
          [] / ['a'] / [1]                | array<string>       | key
          null / 1.5                      | double              | key
          {'a.b':null} / {'c.d':1}        | map<string, bigint> | key
          null / 1 ; {'a':1} / 2 / {'a':2} | string             | mixed
          [1,[2]] / [{'a':2}]             | array<string>       | mixed
          """)
  void anAttributeTellsTheNextDayWhyAFieldIsAString(String days, String type, String attribute)
      throws IOException {
    StructType columns = StructType.EMPTY;
    for (String day : days.split(" / ", -1)) {
      columns =
          Evolution.start(
                  survey(records(day).replace("'v'", "'V $'"))
                      .schema("t", columns, Set.of(), new EmptyTable()))
              .fields();
    }

    assertThat(columns.fields()).extracting(field -> field.type().brief()).containsExactly(type);
    Field field = columns.fields().get(0);
    assertThat(field.attributes().values())
        .containsOnlyKeys("key", attribute)
        .containsEntry("key", "V $");
    assertThat(field.comment()).isEqualTo("V $");
  }

  @Test
  void findingsThatWereMadeApartAndSentOnGiveTheSameSchema() throws Exception {
    String text = "{'n':1,'t':'2027-01-02'}\n".repeat(30_000) + "{'n':0.5,'g':{'a':[true]}}";
    byte[] json = text.replace('\'', '"').getBytes(UTF_8);
    var file = new InputFile("in.json", json.length, () -> new ByteArrayInputStream(json));
    var driver = new SchemaInference(Conventions.UNSTATED, note -> {});
    var sent = new ByteArrayOutputStream();
    List<SchemaInference.Finding> findings = new ArrayList<>();
    try (Workers workers = new Workers(2);
        Pass pass =
            new Pass(
                new Inputs(List.of(file), ReadOptions.DEFAULTS, note -> {}),
                workers,
                Progress.HIDDEN,
                "");
        var out = new ObjectOutputStream(sent)) {
      pass.readAll(
          records -> new SchemaInference(Conventions.UNSTATED, note -> {}).examine(records),
          findings::add);
      out.writeObject(findings);
    }

    try (var in = new ObjectInputStream(new ByteArrayInputStream(sent.toByteArray()))) {
      ((List<?>) in.readObject()).forEach(finding -> driver.add((SchemaInference.Finding) finding));
    }

    assertThat(findings).hasSizeGreaterThan(1);
    assertThat(driver.schema("t")).isEqualTo(survey(text).schema("t"));
    assertThat(driver.schema("t").fields().fields())
        .extracting(field -> field.type().brief())
        .containsExactly("double", "date", "struct");
  }

  private record EmptyTable() implements TargetTable {
    @Override
    public boolean evolves() {
      return true;
    }

    @Override
    public void leaveOut(String path) {}

    @Override
    public boolean vacate(String path) {
      return true;
    }

    @Override
    public boolean fitsDouble(String path) {
      return true;
    }

    @Override
    public boolean isAlwaysNull(String path) {
      return true;
    }
  }

  private static String records(String values) {
    return Stream.of(values.split(" ; "))
        .map(value -> "{'v':" + value + "}\n")
        .collect(Collectors.joining());
  }

  private static SchemaInference survey(String text) throws IOException {
    byte[] json = text.replace('\'', '"').getBytes(UTF_8);
    var file = new InputFile("in.json", json.length, () -> new ByteArrayInputStream(json));
    try (Workers workers = new Workers(2);
        Rejects none = new Rejects(null)) {
      return SchemaInference.of(
          new Inputs(List.of(file), ReadOptions.DEFAULTS, note -> {}),
          workers,
          Progress.HIDDEN,
          none);
    }
  }
}
