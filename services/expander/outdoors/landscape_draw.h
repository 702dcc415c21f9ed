// One seed's landscape, from the lines that hold for a site.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/random.h"
#include "diorama/v1/expander.pb.h"
#include "services/expander/inventory/inventory.h"
#include "services/expander/lexicon/place_finder.h"
#include "services/expander/outdoors/site_lines.h"

namespace diorama::expander {

// It takes part in the expansion of the site's open ground as of a room: call MatchFor and Offer,
// take the inventory, and then Finish.
class LandscapeDraw {
 public:
  // `width` and `depth` are the caller's, or 0. With no seed it has all that the site may have.
  LandscapeDraw(const Lexicon& lexicon, const SiteWords& said, std::optional<uint32_t> seed,
                double width, double depth, double scale)
      : lexicon_(lexicon), said_(said), seed_(seed), scale_(scale) {
    landscape_.set_width(width);
    landscape_.set_depth(depth);
    landscape_.set_exact(width > 0);
  }

  // `words` are those around the site's name.
  absl::StatusOr<PlaceMatch> MatchFor(const std::vector<std::string>& words) const {
    return PlaceMatch{said_.site.name, said_.site.entry, kNoSense, words};
  }

  // Draws the landscape, offers its things, and makes `setting` that of open ground.
  void Offer(v1::Place& setting, Order& order);

  // Fits the landscape to the inventory that was taken, and to what the caller wished.
  v1::Landscape Finish(const v1::ExpandReply& reply) &&;

  // The prompt's words for the building of an element, if it has any.
  const std::map<int, std::vector<std::string>>& building_words() const { return building_words_; }

 private:
  using Element = v1::Landscape::Element;
  using Names = std::vector<std::string>;

  double Draw(facts::Range range, Random& random) const;
  void DrawSize();
  void DrawClauses(const SiteLine& line, Random& random, Element& element) const;
  Names DrawThings(const facts::LandscapeLine& line, const Order& order, int depth = 0) const;
  std::optional<std::string> Suited(const std::string& name, const Order& order) const;
  void DrawElement(const SiteLine& line, Order& order);

  const Lexicon& lexicon_;
  const SiteWords& said_;
  std::optional<uint32_t> seed_;
  double scale_;         // As in Wishes.
  double enlarged_ = 1;  // Its area over the usual one.
  std::vector<SiteLine> lines_;
  v1::Landscape landscape_;
  std::map<int, std::vector<std::string>> building_words_;
};

}  // namespace diorama::expander
