package io.tulip.logger.bind;

import static io.tulip.core.testing.Thrift.field;
import static io.tulip.core.testing.Thrift.i64;
import static io.tulip.core.testing.Thrift.string;
import static io.tulip.core.testing.Thrift.struct;
import static io.tulip.logger.PageViews.V1;
import static io.tulip.logger.PageViews.V2;
import static io.tulip.logger.PageViews.encode;
import static io.tulip.logger.PageViews.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.schema.History;
import io.tulip.logger.Codec;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RecordsTest {
  private final Codec<PageView> codec = Records.bind(PageView.class, V2);

  private record Item(boolean gift, int sku) {}

  private record PageView(String userName, List<Item> items, long status) {}

  private enum Color {
    RED
  }

  @Test
  void componentsMatchByNameInAnyOrder() {
    PageView view = new PageView("ann", Arrays.asList(new Item(true, 7), null), 200);
    byte[] row = codec.encode(view);

    assertThat(text(V2, row))
        .isEqualTo("{status: 200, user_name: \"ann\", items: [{sku: 7, gift: true}, null]}");
    assertThat(codec.decode(row)).isEqualTo(view);
  }

  @Test
  void olderNewerAndDisorderedRowsAreRead() {
    record Old(Integer status, String debug) {}
    PageView expected = new PageView("ann", null, 200);

    assertThat(codec.decode(encode(V1, "{status: 200, user: ann, debug: x, geo: {city: Oslo}}")))
        .isEqualTo(expected);
    assertThat(
            codec.decode(
                struct(field(7, i64(1)), field(6, i64(200)), field(7, string("ann"))).toBytes()))
        .isEqualTo(expected);
    assertThat(Records.bind(Old.class, V1).decode(encode(V2, "{status: 1, geo: {lat: 1}}")))
        .isEqualTo(new Old(null, null));
  }

  @Test
  void otherJavaTypesBindToo() {
    record Rich(
        Color color,
        Set<LocalDate> days,
        Map<String, BigDecimal> prices,
        LocalDateTime at,
        ByteBuffer blob) {}
    History history =
        History.parse(
            "t v1 { 1: color string, 2: days array<date>, 3: prices map<char(3), decimal(20,1)>, 4: at timestamp, 5: blob binary }");
    Codec<Rich> rich = Records.bind(Rich.class, history);
    Rich value =
        new Rich(
            Color.RED,
            Set.of(LocalDate.EPOCH),
            Map.of("a", new BigDecimal("1.5")),
            LocalDateTime.of(1969, 1, 1, 0, 0, 0, 1),
            ByteBuffer.wrap(new byte[] {1}));

    assertThat(rich.decode(rich.encode(value))).isEqualTo(value);
    assertThatThrownBy(() -> rich.decode(encode(history, "{color: BLUE}")))
        .hasMessageStartingWith("field color holds BLUE, which Color cannot");
    assertThatThrownBy(() -> rich.decode(encode(history, "{days: [null, null]}")))
        .hasMessageStartingWith("field days holds repeated elements");
  }

  @Test
  void aMismatchIsReportedWhenTheRecordIsBound() {
    record Misnamed(String user) {}
    record Narrow(int status) {}
    record Place(long city) {}
    record Deep(Place geo) {}
    record Twice(String userName, String user_name) {}

    assertThatThrownBy(() -> Records.bind(Misnamed.class, V2))
        .hasMessage(
            "Misnamed.user matches no field of the row, whose fields are [geo, items, status, user_name]");
    assertThatThrownBy(() -> Records.bind(Narrow.class, V2))
        .hasMessageStartingWith("field status is bigint, which does not bind to int");
    assertThatThrownBy(() -> Records.bind(Deep.class, V2))
        .hasMessageStartingWith("field geo.city is string, which does not bind to long");
    assertThatThrownBy(() -> Records.bind(Twice.class, V2))
        .hasMessage("userName and user_name of Twice both match field user_name");
  }

  @Test
  void aBadRowIsRefusedWithItsField() {
    assertThatThrownBy(() -> codec.decode(encode(V2, "{}")))
        .hasMessageStartingWith("field status holds NULL, which a primitive long cannot");
    assertThatThrownBy(() -> codec.decode(struct(field(6, string("x"))).toBytes()))
        .hasMessageStartingWith("field status arrived as Thrift binary");
    assertThatThrownBy(() -> codec.decode(new byte[] {0x66, -1}))
        .hasMessageStartingWith("field status is malformed at byte 1 of 2");
  }
}
