#include "platform/web/url.h"

#include <gtest/gtest.h>

#include <string>

namespace diorama {
namespace {

TEST(Url, EscapesAllButUnreservedBytesAndUndoesThat) {
  const std::string text("a-Z_9.~ /%\xC3\xA9\0", 13);
  EXPECT_EQ(EscapeUrlPart(text), "a-Z_9.~%20%2F%25%C3%A9%00");
  EXPECT_EQ(UnescapeUrl(EscapeUrlPart(text)), text);
  EXPECT_EQ(UnescapeUrl("%2f+%zz%4"), "/+%zz%4");
}

}  // namespace
}  // namespace diorama
