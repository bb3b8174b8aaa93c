package io.tulip.logger;

import io.tulip.core.schema.History;

/** One schema at two versions, between which a field is retyped, renamed, dropped and added. */
public final class PageViews {
  public static final History V1 =
      History.parse(
          """
      page_views #9f2c41d7 v1 {
        1: status int, 2: user string, 3: debug string,
        4: geo struct<1: city string>, 5: items array<struct<1: sku int>>
      }""");

  public static final History V2 =
      History.parse(
          """
      page_views #9f2c41d7 v2 {
        1: status int until 2, 6: status bigint since 2 from 1,
        2: user string until 2, 7: user_name string since 2 from 2,
        3: debug string until 2,
        4: geo struct<1: city string, 2: lat double since 2>,
        5: items array<struct<1: sku int, 2: gift boolean since 2>>
      }""");

  private PageViews() {}

  public static byte[] encode(History history, String text) {
    return Row.codec(history).encode(Row.parse(history, text));
  }

  public static String text(History history, byte[] row) {
    return Row.codec(history).decode(row).toString();
  }
}
