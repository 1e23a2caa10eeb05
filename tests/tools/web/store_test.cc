// The store of the web tools' artifacts, and the commands that use it.

#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "src/tools/web/artifact_store.h"
#include "tests/tools/web/web_tools_test.h"

namespace panecheck::test {
namespace {

using internal::tools::Artifact;
using internal::tools::ArtifactStore;
using internal::tools::NewArtifact;

class WebStoreTest : public WebToolsTest {
 protected:
  void Alter(const std::string& sql) const {
    sqlite3* index = nullptr;
    sqlite3_open((store_ / "index.sqlite").c_str(), &index);
    EXPECT_EQ(sqlite3_exec(index, sql.c_str(), nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(index);
  }
  Finished Checkpoint(const std::string& name, const std::vector<std::string>& more = {}) {
    std::vector<std::string> arguments = {"checkpoint", name,      site_.url(), "--viewport",
                                          "200x100",    "--theme", "dark"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return Run(arguments);
  }

  const Path store_ = folder_ / "panecheck-output/artifacts";
};

TEST_F(WebStoreTest, ArtifactsOutliveTheServerAndAreItsResources) {
  Serve();
  EXPECT_THAT(*client_->ListResources(), IsEmpty());
  EXPECT_THAT(folder_.Files(), IsEmpty());
  json shot = Capture(site_.Page("/", "Hello"));
  std::vector<Artifact> more(150);
  for (Artifact& one : more) one = NewArtifact("diff", "filler");
  ASSERT_TRUE(ArtifactStore(store_).Add(more).ok());
  Serve();
  const std::vector<ResourceInfo> listed = *client_->ListResources();
  ASSERT_THAT(listed, SizeIs(151));
  EXPECT_EQ(shot["uri"], listed.back().uri);
  EXPECT_EQ(client_->ReadResource(listed.back().uri)->at(0).data,
            folder_.Read(shot["file_path"].get<std::string>()));
  EXPECT_THAT(Try([&] { client_->ReadResource("panecheck://artifacts/../index.sqlite"); }),
              FailsWith(ErrorCode::kProtocolError, "There is no resource"));
}

// This test has no fixture, because a forked child could inherit a lock that a thread of the
// fixture's web server holds.
TEST(ArtifactStoreTest, WritersThatRunAtOnceAndAreKilledLeaveItWhole) {
  constexpr size_t kParts = 4;
  const TempFolder folder;
  std::vector<pid_t> writers;
  for (int i = 0; i < 4; ++i) {
    if (writers.emplace_back(fork()) != 0) continue;
    ArtifactStore store(folder / "artifacts");
    for (bool fine = true; fine;) {
      std::vector<Artifact> all = {NewArtifact("checkpoint", "a")};
      while (all.size() <= kParts) {
        all.push_back(NewArtifact("capture", "b", "", all[0].id));
        fine &= internal::WriteFile(store.FileOf(all.back()), all.back().id).ok();
      }
      fine &= store.Add(all).ok();
    }
    _exit(1);
  }
  ArtifactStore store(folder / "artifacts");
  EXPECT_EVENTUALLY(store.List(0, 1000, true).value_or(std::vector<Artifact>()).size(),
                    testing::Gt(100U), {.timeout = 1min});
  for (const pid_t writer : writers) {
    int status = 0;
    kill(writer, SIGKILL);
    waitpid(writer, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status)) << "A writer has failed.";
  }
  const absl::StatusOr<std::vector<Artifact>> all = store.List(0, INT32_MAX, true);
  ASSERT_TRUE(all.ok());
  for (const Artifact& one : *all) {
    if (one.is_picture()) {
      EXPECT_EQ(folder.Read(store.FileOf(one)), one.id);
    } else {
      EXPECT_THAT(*store.PartsOf(one.id), SizeIs(kParts));
    }
  }
}

TEST_F(WebStoreTest, AnOldCheckpointIsArchivedOpenlyAndStillCompared) {
  site_.Page("/", "Hello");
  ASSERT_EQ(Checkpoint("old").code, 0);
  Alter("UPDATE artifacts SET created = strftime('%Y-%m-%dT%H:%M:%fZ', 'now', '-31 days')");
  EXPECT_THAT(Checkpoint("kept", {"--archive-after", "32"}).output, Not(HasSubstr("archived")));
  EXPECT_THAT(Checkpoint("new").output, HasSubstr("archived checkpoint-"));
  EXPECT_THAT(folder_.Files(store_ / "archive"), SizeIs(2));
  EXPECT_EQ(Run({"compare", "old", "new"}).code, 0);
  Serve();
  for (const ResourceInfo& resource : *client_->ListResources()) EXPECT_NE(resource.name, "old");
}

TEST_F(WebStoreTest, TheCommandsTellDifferencesFromErrors) {
  site_.Page("/", "Hello");
  site_.Page("/cart", "Total: 1,250");
  const std::string plan =
      folder_.Write("plan.json", "\xEF\xBB\xBF{\"urls\": [{\"url\": \"/\"}]}\r\n");
  EXPECT_THAT(Checkpoint("before", {"--page", "cart=/cart?a=b", "--arguments", plan}).output,
              HasSubstr("Stored 2 screenshots"));
  site_.Page("/cart", "Total: 1,260");
  const Finished partly =
      Checkpoint("after", {"--page", "cart=/cart", "--page", "/", "--page", "/absent"});
  EXPECT_EQ(partly.code, 1);
  EXPECT_THAT(partly.output, HasSubstr("failed: /absent (200x100, dark): " + site_.url("/absent") +
                                       " answers with HTTP 404."));
  const Finished compared = Run({"compare", "before", "after"});
  EXPECT_EQ(compared.code, 1);
  EXPECT_THAT(compared.output,
              AllOf(HasSubstr("differs: cart (200x100, dark): in 1 region"),
                    HasSubstr("not compared: /absent"), HasSubstr("1 of 2 screenshots differs.")));
  EXPECT_EQ(json::parse(Run({"compare", "before", "before", "--json"}).output)["verdict"],
            "matches");
  const Finished unknown = Run({"compare", "before", "later"});
  EXPECT_EQ(unknown.code, 2);
  EXPECT_THAT(unknown.output, HasSubstr("There is no checkpoint \"later\""));
}

TEST_F(WebStoreTest, AnIndexThatIsLaterDamagedOrForgedIsRefusedAndLeftAlone) {
  ASSERT_TRUE(ArtifactStore(store_).Add({NewArtifact("checkpoint", "a")}).ok());
  Alter("UPDATE artifacts SET id = 'checkpoint-../../up'");
  EXPECT_THAT(Run({"compare", "a", "a"}).output, HasSubstr("is damaged"));
  Alter("PRAGMA user_version = 2");
  EXPECT_THAT(Checkpoint("b").output, HasSubstr("has format 2, and this panecheck reads up to 1"));
  folder_.Write(store_ / "index.sqlite", "Some notes of mine, which are not a database at all.");
  EXPECT_THAT(Checkpoint("b").output, HasSubstr("index.sqlite: file is not a database"));
  EXPECT_THAT(folder_.Read(store_ / "index.sqlite"), testing::StartsWith("Some notes"));
}

}  // namespace
}  // namespace panecheck::test
