// Poly Haven and Openverse are played by a server on loopback, with replies of their documented
// forms.

#include <mutex>
#include <thread>

#include "absl/strings/str_cat.h"
#include "common/mesh/glb.h"
#include "common/mesh/image.h"
#include "platform/http/http_server.h"
#include "services/assets/handler.h"
#include "services/assets/import/file_source.h"
#include "tests/services/assets/samples.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama::assets {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

class MockSite {
 public:
  MockSite()
      : server_(HttpServer::Start({"127.0.0.1", 0}, [this](const HttpRequest& request,
                                                           const HttpStream&) {
                  return Answer(request);
                }).value()) {}

  std::string url() const { return absl::StrCat("http://127.0.0.1:", server_->address().port); }

  // A status of 0 never answers.
  void Serve(const std::string& path, const std::string& body, int status = 200) {
    const std::lock_guard lock(mutex_);
    pages_[path] = {.status = status, .body = body};
  }

  // Since the last call.
  std::vector<HttpRequest> TakeRequests() {
    const std::lock_guard lock(mutex_);
    return std::exchange(requests_, {});
  }

 private:
  HttpResponse Answer(const HttpRequest& request) {
    std::unique_lock lock(mutex_);
    requests_.push_back(request);
    HttpResponse page = pages_.try_emplace(request.path, HttpResponse{404}).first->second;
    lock.unlock();
    while (page.status == 0 && !request.call.stop.stop_requested()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return page;
  }

  std::mutex mutex_;
  std::map<std::string, HttpResponse> pages_;
  std::vector<HttpRequest> requests_;
  std::unique_ptr<HttpServer> server_;
};

class OnlineTest : public testing::Test {
 protected:
  OnlineTest() {
    auto files = Export(ObjOfBoxes({{{0, 0, 0}, {1, 1, 2}}}), "gltf2");
    site_.Serve("/assets", R"({"glorp_01": {"name": "Wooden Glorp 01", "type": 2, "files_hash": "1",
                                            "authors": {"Ann": "All"}},
                               "sofa_01": {"name": "Sofa 01"}, "../odd": {"name": "Glorp"}, "x": 3})");
    ServeFileList(site_.url(), 100);
    site_.Serve("/g.gltf", files[""]);
    site_.Serve("/g.bin", files["bin"]);
    site_.Serve("/v1/images/", R"({"result_count": 2, "results": [
        {"id": "a-1", "license": "by-nc"},
        {"id": "b-2", "license": "cc0", "title": "A blarg", "creator": null}]})");
    site_.Serve("/v1/images/b-2/thumb/", red_picture_);
  }

  void ServeFileList(const std::string& host, int size) {
    site_.Serve(
        "/files/glorp_01",
        absl::StrCat(R"({"gltf": {"1k": {"gltf": {"url": ")", host, R"(/g.gltf", "size": )", size,
                     R"(, "include": {"$blobfile.bin": {"url": ")", host, R"(/g.bin"}}}}}})"));
  }

  v1::ChooseModelsReply Choose(const std::vector<std::string>& things,
                               const std::vector<std::string>& libraries) const {
    v1::ChooseModelsRequest request;
    for (const std::string& name : things) *request.add_things() = ThingOfSize(name, {1, 1, 2});
    request.mutable_filter()->mutable_libraries()->Add(libraries.begin(), libraries.end());
    return Handler::Open(environment_, settings_).value()->ChooseModels(request).value();
  }

  // Why a glorp is only a placeholder.
  std::string Excuse() const {
    const v1::ChooseModelsReply reply = Choose({"glorp", "glorp"}, {"local", "polyhaven"});
    EXPECT_TRUE(reply.choices(0).models(0).placeholder());
    EXPECT_THAT(reply.notes(), SizeIs(1));
    return reply.notes().empty() ? "" : reply.notes(0);
  }

  void ExpectRebuilt(const v1::Model& model) const {
    std::filesystem::remove_all(home_.path() / "blobs");
    v1::BuildModelsRequest request;
    request.add_orders()->set_source(model.source());
    *request.mutable_orders(0)->mutable_size() = model.size();
    const auto handler = Handler::Open(environment_, settings_).value();
    EXPECT_EQ(handler->BuildModels(request).value().models(0).hash(), model.hash());
  }

  bool ShowsRed(const v1::Model& model) const {
    const Mesh mesh = ReadGlb(environment_.blobs->Get(model.hash()).value()).value();
    const Image front = DecodeImage(mesh.parts[0].material.texture).value();
    const uint8_t* pixel = front.at(front.width / 2, front.height / 3);
    return pixel[0] > 200 && pixel[1] < 50;
  }

  MockSite site_;
  ScratchFolder home_;
  Environment environment_ = home_.AsHome();
  OnlineSettings settings_{site_.url(), site_.url()};
  std::string red_picture_ = EncodePng(FilledImage(40, 30, {1, 0, 0}));
};

TEST_F(OnlineTest, AsksNothingUnlessARequestNamesTheLibraryAndLacksAModel) {
  EXPECT_TRUE(Choose({"glorp"}, {}).choices(0).models(0).placeholder());
  Choose({"bed"}, {"local", "polyhaven", "openverse"});
  EXPECT_THAT(site_.TakeRequests(), IsEmpty());
}

TEST_F(OnlineTest, DownloadsAModelOnceAndCreditsIt) {
  const v1::Model model = Choose({"glorp"}, {"local", "polyhaven"}).choices(0).models(0);
  EXPECT_EQ(model.source(), "polyhaven/glorp_01");
  EXPECT_EQ(model.credit().author(), "Ann");
  EXPECT_EQ(model.credit().library(), "Poly Haven");
  EXPECT_EQ(model.surfaces_size(), 1);
  const std::vector<HttpRequest> requests = site_.TakeRequests();
  ASSERT_THAT(requests, SizeIs(4));
  EXPECT_EQ(requests[0].Parameter("type"), "models");
  EXPECT_THAT(requests[0].Header("user-agent"), StartsWith("Diorama"));
  EXPECT_EQ(Choose({"glorp"}, {"polyhaven"}).choices(0).models(0).hash(), model.hash());
  EXPECT_THAT(site_.TakeRequests(), IsEmpty());
  ExpectRebuilt(model);
}

TEST_F(OnlineTest, UsesAnOldCatalogWhileTheSiteIsDown) {
  Choose({"glorp"}, {"polyhaven"});
  for (const auto& file : FilesBelow(home_.path() / "cache")) {
    std::filesystem::last_write_time(file, std::chrono::file_clock::now() - std::chrono::days(30));
  }
  site_.TakeRequests();
  site_.Serve("/assets", "", 503);
  EXPECT_FALSE(Choose({"glorp"}, {"polyhaven"}).choices(0).models(0).placeholder());
  EXPECT_THAT(site_.TakeRequests(), SizeIs(1));
}

TEST_F(OnlineTest, WaitsOutOneTimeLimitAndThenDoesWithout) {
  site_.Serve("/assets", "", 0);
  settings_.time_limit = std::chrono::milliseconds(300);
  EXPECT_THAT(Excuse(), HasSubstr("Timeout"));
  EXPECT_LE(site_.TakeRequests().size(), 1);
}

TEST_F(OnlineTest, DoesWithoutWhenItIsOffOrItsAnswersAreBroken) {
  site_.Serve("/g.gltf", "{");
  EXPECT_THAT(Excuse(), HasSubstr("glorp_01 cannot be read"));
  std::filesystem::remove_all(home_.path() / "cache");
  site_.Serve("/assets", "<html>");
  EXPECT_THAT(Excuse(), HasSubstr("no JSON"));
  settings_ = {};
  EXPECT_THAT(Excuse(), HasSubstr("turned off"));
}

TEST_F(OnlineTest, RefusesAModelThatIsTooLargeWhateverItsStatedSize) {
  site_.Serve("/g.bin", std::string(size_t{33} << 20, ' '));
  EXPECT_THAT(Excuse(), HasSubstr("over its size limit"));
  std::filesystem::remove_all(home_.path() / "cache");
  ServeFileList(site_.url(), 40'000'000);
  EXPECT_THAT(Excuse(), HasSubstr("over the limit of 32 MB"));
}

TEST_F(OnlineTest, FetchesNoFileFromAnotherServer) {
  MockSite other;
  ServeFileList(other.url(), 100);
  EXPECT_THAT(Excuse(), HasSubstr("own servers"));
  EXPECT_THAT(other.TakeRequests(), IsEmpty());
}

TEST_F(OnlineTest, PutsAFreePictureFromOpenverseOnAPlaceholder) {
  const v1::Model model = Choose({"blarg & co"}, {"local", "openverse"}).choices(0).models(0);
  EXPECT_TRUE(model.placeholder());
  EXPECT_TRUE(ShowsRed(model));
  EXPECT_EQ(model.credit().title(), "A blarg");
  EXPECT_EQ(site_.TakeRequests().at(0).Parameter("q"), "blarg & co");
  ExpectRebuilt(model);
  EXPECT_THAT(site_.TakeRequests(), IsEmpty());
}

TEST_F(OnlineTest, PassesOverThumbnailsThatOpenverseCannotFetchAndKeepsTheOneItTook) {
  site_.Serve("/v1/images/", R"({"results": [{"id": "gone", "license": "cc0"},
      {"id": "webp", "license": "cc0"}, {"id": "b-2", "license": "cc0", "title": "Third"}]})");
  site_.Serve("/v1/images/gone/thumb/", R"({"detail": "Failed to render thumbnail."})", 424);
  site_.Serve("/v1/images/webp/thumb/", "RIFF");
  const v1::ChooseModelsReply reply = Choose({"blarg"}, {"openverse"});
  EXPECT_EQ(reply.choices(0).models(0).credit().title(), "Third");
  EXPECT_THAT(reply.notes(), IsEmpty());
  site_.TakeRequests();
  ExpectRebuilt(reply.choices(0).models(0));
  EXPECT_THAT(site_.TakeRequests(), IsEmpty());

  site_.Serve("/v1/images/", R"({"results": [{"id": "gone", "license": "cc0"}]})");
  EXPECT_THAT(Choose({"snarg"}, {"openverse"}).notes(), testing::ElementsAre(HasSubstr("424")));
}

TEST_F(OnlineTest, PrefersAPictureFromTheLocalFolder) {
  EXPECT_FALSE(ShowsRed(Choose({"big blarg"}, {}).choices(0).models(0)));
  home_.Write("pictures/Big_Blarg.PNG", red_picture_);
  EXPECT_TRUE(ShowsRed(Choose({"big blarg"}, {"openverse"}).choices(0).models(0)));
  EXPECT_THAT(site_.TakeRequests(), IsEmpty());
}

}  // namespace
}  // namespace diorama::assets
