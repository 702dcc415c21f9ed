#include <fstream>
#include <iterator>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace diorama {
namespace {

TEST(Layers, AProgramWithEveryHandlerLoadsNoTransport) {
  std::ifstream maps("/proc/self/maps");
  const std::string loaded(std::istreambuf_iterator<char>(maps), {});
  EXPECT_THAT(loaded, testing::HasSubstr("libprotobuf"));
  EXPECT_THAT(loaded, testing::Not(testing::ContainsRegex("lib(grpc|zmq|hiredis)")));
}

}  // namespace
}  // namespace diorama
