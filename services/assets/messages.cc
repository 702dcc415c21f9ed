#include "services/assets/messages.h"

#include <algorithm>
#include <cmath>

namespace diorama::assets {

v1::Size ToMessage(glm::vec3 size) {
  const auto rounded = [](float metres) { return std::max(std::round(metres * 1e3), 1.0) / 1e3; };
  v1::Size message;
  message.set_width(rounded(size.x));
  message.set_height(rounded(size.y));
  message.set_depth(rounded(size.z));
  return message;
}

glm::vec3 FromMessage(const v1::Size& size) { return {size.width(), size.height(), size.depth()}; }

v1::Credit ToMessage(const Credit& credit) {
  v1::Credit message;
  message.set_title(credit.title);
  message.set_author(credit.author);
  message.set_licence(credit.licence);
  message.set_library(credit.library);
  return message;
}

Credit FromMessage(const v1::Credit& credit) {
  return {credit.title(), credit.author(), credit.licence(), credit.library()};
}

}  // namespace diorama::assets
