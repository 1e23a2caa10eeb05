// The five web tools, through `panecheck serve`.

#include "tests/tools/web/web_tools_test.h"

#include <filesystem>
#include "src/image/png.h"

namespace panecheck::test {
namespace {

using ::testing::StartsWith;

Color CornerOf(const json& file) {
  return internal::ReadPngFile(file.get<std::string>()).value_or(Image()).At({});
}

std::string Box(const std::string& style, const std::string& inside = "") {
  return Cat("<div id=box style='width:128px;height:72px;", style, "'>", inside, "</div>");
}

TEST_F(WebToolsTest, ACaptureHasEachParameter) {
  const std::string url = site_.Page("/", R"(<div style='height:2000px'></div><script>
    localStorage.theme ??= matchMedia('(prefers-color-scheme: dark)').matches ? 'blue' : 'lime';
    document.body.style.background = localStorage.theme;
    if (location.hash) setTimeout(() => document.body.outerHTML = '<body bgcolor=red><p>Late', 1200);</script>)");
  json plain = Capture(url);
  EXPECT_EQ(plain["metadata"]["viewport"],
            json({{"width", 1280}, {"height", 720}, {"preset", "desktop"}}));
  EXPECT_EQ(plain["metadata"]["dimensions"], json({{"width", 1280}, {"height", 2000}}));
  EXPECT_EQ(plain["metadata"]["authenticated"], false);
  EXPECT_EQ(CornerOf(plain["file_path"]), (Color{0, 255, 0}));
  json dark = Capture(url, {{"viewport", "Mobile"}, {"theme", "DARK"}, {"full_page", "false"}});
  EXPECT_EQ(dark["metadata"]["dimensions"], json({{"width", 375}, {"height", 667}}));
  EXPECT_EQ(CornerOf(dark["file_path"]), (Color{0, 0, 255})) << "Each visit is a first one.";
  json cut = Capture(url, {{"viewport", "300x200"}, {"max_height", 900}, {"name", "../../x"}});
  EXPECT_EQ(cut["metadata"]["dimensions"]["height"], 900);
  EXPECT_THAT(cut["metadata"]["warnings"].dump(), HasSubstr("2000 pixels high, and was cut"));
  EXPECT_THAT(cut["file_path"],
              StartsWith((folder_ / "panecheck-output/artifacts/captures/capture-").string()));
  EXPECT_EQ(CornerOf(Capture(url + "#late", {{"wait_for", "p"}})["file_path"]), (Color{255, 0, 0}));
  EXPECT_EQ(
      client_
          ->CallTool("screenshot_capture", {{"url", url}, {"name", "a"}, {"include_image", true}})
          .content.back()
          .mime_type,
      "image/png");
  EXPECT_THAT(RefusedCapture(url, {{"viewport", "tablet"}}), StartsWith("InvalidArgument"));
  EXPECT_THAT(RefusedCapture(url, {{"fullpage", true}}), HasSubstr("Did you mean \"full_page\"?"));
}

TEST_F(WebToolsTest, AfterEachKindOfFailureTheNextCaptureWorks) {
  Serve({"--timeout", "1s"});
  const ClosedPort closed;
  const std::string fine = site_.Page("/", "<body bgcolor=lime>");
  for (const auto& [url, code] : std::vector<std::pair<std::string, std::string>>{
           {closed.url(), "ConnectionFailed"},
           {site_.url("/absent"), "HttpError"},
           {site_.Page("/alert", "<script>setInterval(alert, 0, 'Hi'); alert('Hi')</script>"),
            "UnexpectedDialog"},
           {site_.Page("/hang", "<script>onload = () => setInterval(() => { for (;;); })</script>"),
            "NotResponding"},
           {site_.Page("/plain", "No heading"), "ElementNotFound"}}) {
    EXPECT_THAT(RefusedCapture(url, {{"wait_for", "h1"}, {"wait_timeout", 300}}), StartsWith(code));
    EXPECT_EQ(CornerOf(Capture(fine)["file_path"]), (Color{0, 255, 0})) << url;
  }
  Serve({"--browser", "no-such-browser"});
  EXPECT_THAT(RefusedCapture(fine), StartsWith("NotInstalled"));
}

TEST_F(WebToolsTest, OnlyTheWebAndTheAllowedHostsAreReachedAtTheAllowedRate) {
  Serve({"--allow-host", "LocalHost", "--captures-per-minute", "5"});
  const std::string file = "file://" + folder_.Write("private.html", "Private").string();
  const std::string other = site_.Page("/other", "Other");
  const auto allowed = [](const std::string& url) {
    return internal::ReplaceAll(url, "127.0.0.1", "localhost");
  };
  for (const std::string& url :
       {file, std::string("data:text/html,a"), "view-source:" + allowed(other), other,
        allowed(site_.Serve("/to-file", {"", 302, {{"Location", file}}})),
        allowed(site_.Serve("/to-other", {"", 302, {{"Location", other}}})),
        allowed(site_.Page("/by-script", "<script>location = '" + other + "'</script>")),
        allowed(site_.Page("/to-blank", "<script>location = 'about:blank'</script>"))}) {
    EXPECT_THAT(RefusedCapture(url), StartsWith("NotAllowed")) << url;
  }
  const std::string framing =
      allowed(site_.Page("/", Cat("<iframe src=", other, "></iframe><img src=", other, ">")));
  EXPECT_THAT(Capture(framing)["metadata"]["warnings"].dump(),
              HasSubstr("Failed request: GET " + other));
  EXPECT_THAT(site_.RequestsFor("/other"), IsEmpty());
  EXPECT_THAT(RefusedCapture(framing),
              AllOf(StartsWith("LimitReached"), HasSubstr("Try again in")));
}

TEST_F(WebToolsTest, ADiffHasPixelmatchsNumbersAndTheVerdictThatMissesNothing) {
  const auto shot = [&](const std::string& colour, const char* viewport = "desktop") {
    return Capture(site_.Page("/", Box("background:" + colour)),
                   {{"viewport", viewport}})["artifact_id"];
  };
  const json grey = shot("#888");
  const auto diff = [&](const json& other, const json& more = nullptr) {
    return Use("screenshot_diff",
               With({{"baseline_artifact_id", grey}, {"comparison_artifact_id", other}}, more));
  };
  json same = diff(shot("#888"));
  EXPECT_EQ(json({same["status"], same["verdict"], same["regions"]}),
            json({"identical", "matches", json::array()}));
  json red = diff(shot("red"));
  EXPECT_EQ(json({red["status"], red["diff_percentage"], red["diff_pixels"], red["total_pixels"]}),
            json({"minor", 1, 128 * 72, 1280 * 720}));
  const json faint = shot("#909090");
  json hidden = diff(faint);
  EXPECT_EQ(json({hidden["status"], hidden["verdict"], hidden["regions"][0]["width"]}),
            json({"identical", "differs", 128}));
  EXPECT_EQ(diff(faint, {{"threshold", 0.01}})["status"], "minor");
  json resized = diff(shot("#888", "mobile"));
  EXPECT_EQ(json({resized["status"], resized["diff_percentage"], resized["dimensions_match"]}),
            json({"major", 100, false}));
  EXPECT_THAT(Refusal("screenshot_diff",
                      {{"baseline_artifact_id", "' OR 1 --"}, {"comparison_artifact_id", grey}}),
              StartsWith("ArtifactNotFound"));
}

TEST_F(WebToolsTest, CheckpointsAreComparedPageByPage) {
  RunProgram({"git", "init", "-qb", "work"}, folder_.path());
  RunProgram(
      {"git", "-c", "user.name=a", "-c", "user.email=a@b", "commit", "-qm.", "--allow-empty"},
      folder_.path());
  const auto checkpoint = [&](const char* name, const std::vector<std::string>& pages) {
    json urls;
    for (const std::string& page : pages) urls.push_back({{"url", "/" + page}, {"name", page}});
    return Use("screenshot_checkpoint",
               {{"name", name}, {"base_url", site_.url()}, {"urls", urls}});
  };
  for (const char* page : {"/home", "/old", "/new", "/breaks"})
    site_.Page(page, Box("background:red"));
  json before = checkpoint("before", {"home", "old", "breaks"});
  EXPECT_EQ(before["manifest"]["git_branch"], "work");
  EXPECT_EQ(before["manifest"]["total_screenshots"], 12);
  site_.Page("/home", Box("background:red") +
                          "<style>@media (prefers-color-scheme:dark) and (width < 400px) { #box { "
                          "scale: .5 } }</style>");
  site_.Serve("/breaks", {"Gone", 410});
  json after = checkpoint("after", {"breaks", "home", "new"});
  EXPECT_THAT(after["artifact_ids"], SizeIs(8));
  EXPECT_EQ(after["failures"][0]["errorCode"], "HttpError");
  json result = Use("screenshot_compare", {{"baseline_checkpoint_id", before["checkpoint_id"]},
                                           {"comparison_checkpoint_id", "after"}});
  EXPECT_EQ(result["summary"],
            json({{"total", 4}, {"identical", 3}, {"minor", 0}, {"moderate", 1}, {"major", 0}}));
  json& changed = result["details"][3];
  EXPECT_EQ(json({changed["page"], changed["viewport"], changed["theme"], changed["verdict"]}),
            json({"home", "mobile", "dark", "differs"}));
  EXPECT_THAT(result["only_in_baseline"], SizeIs(8));
  EXPECT_THAT(result["only_in_baseline"][7].dump(), HasSubstr("HTTP 410"));
  EXPECT_EQ(result["only_in_comparison"][0]["page"], "new");
  EXPECT_THAT(Refusal("screenshot_checkpoint",
                      {{"name", "a"}, {"base_url", site_.url()}, {"urls", {{{"url", "/absent"}}}}}),
              HasSubstr("No page could be captured"));
}

TEST_F(WebToolsTest, ANewErrorOrHeightIsADifferenceBetweenCheckpoints) {
  int count = 0;
  const auto checkpoint = [&](const std::string& body) {
    const json page = {{"url", site_.Page("/", body)}, {"name", "home"}};
    return Use("screenshot_checkpoint", {{"name", Cat("number", ++count)},
                                         {"base_url", site_.url()},
                                         {"urls", {page}},
                                         {"viewports", {"mobile"}},
                                         {"themes", {"light"}},
                                         {"max_height", 900}})["checkpoint_id"];
  };
  const std::string tall = "<div style='height:2000px'></div>";
  const std::string known = "<script>known()</script>";
  const json before = checkpoint(tall + known);
  const auto compare = [&](const std::string& body) {
    return Use("screenshot_compare", {{"baseline_checkpoint_id", before},
                                      {"comparison_checkpoint_id", checkpoint(body)}});
  };
  EXPECT_EQ(compare(tall + "\n\n" + known)["verdict"], "matches");
  EXPECT_EQ(compare(tall)["verdict"], "matches");
  site_.Serve("/worker.js", {"inWorker()"});
  for (const auto& [more, difference] : std::map<std::string, std::string>{
           {"<script>fresh()</script>", "fresh is not defined"},
           {"<script>Promise.reject(new Error('No data'))</script>", "No data"},
           {"<script>new Worker('/worker.js')</script>", "inWorker is not defined"},
           {"<script src=/gone.js></script>", "HTTP 404"},
           {tall, "was 2000 pixels high, and is now 4000"}}) {
    json result = compare(Cat(tall, known, more));
    EXPECT_EQ(result["verdict"], "differs") << more;
    EXPECT_THAT(result["details"][0]["other_differences"].dump(), HasSubstr(difference));
  }
}

TEST_F(WebToolsTest, ACheckpointHasTheSamePicturesAsCapturesOneByOne) {
  site_.Serve("/dark.svg", {Swatch("blue"), 200, {}, 100ms});
  site_.Serve("/light.svg", {Swatch("red")});
  site_.Page(
      "/styled",
      R"(<style>:root { color-scheme: light dark } body { transition: all 9s; background: light-dark(red, blue) }</style>
    <input><picture><source media='(prefers-color-scheme: dark)' srcset=/dark.svg><img src=/light.svg></picture>)");
  site_.Page("/asks",
             "<script>document.write(matchMedia('(prefers-color-scheme: dark)').matches)</script>");
  site_.Page("/measures",
             "<html style='color-scheme: light "
             "dark'><script>document.write(getComputedStyle(document.body).color)</script>");
  const json urls = {{{"url", "/styled"}}, {{"url", "/asks"}}, {{"url", "/measures"}}};
  json all =
      Use("screenshot_checkpoint",
          {{"name", "a"}, {"base_url", site_.url()}, {"urls", urls}, {"viewports", {"mobile"}}});
  EXPECT_THAT(site_.RequestsFor("/styled"), SizeIs(1));
  for (size_t i = 0; i < 2 * urls.size(); ++i) {
    json one = Capture(site_.url(urls[i / 2]["url"]),
                       {{"viewport", "mobile"}, {"theme", i % 2 == 0 ? "light" : "dark"}});
    EXPECT_EQ(Use("screenshot_diff", {{"baseline_artifact_id", one["artifact_id"]},
                                      {"comparison_artifact_id", all["artifact_ids"][i]},
                                      {"threshold", 0}})["diff_pixels"],
              0)
        << i;
  }
}

class WebLoginTest : public WebToolsTest {
 protected:
  static constexpr const char* kPassword = "s3cret pass&word";

  WebLoginTest() {
    // It sends the password in the URL, as a careless site does.
    site_.Page("/login",
               "<form action=/enter><input name=who><input name=pw "
               "type=password><button>In</button></form>");
    site_.Serve("/enter", [this](const Site::Request& request) {
      if (request.target != "/enter?who=ada%40example.org&pw=s3cret+pass%26word")
        return Site::Reply{"Wrong", 403};
      return Site::Reply{"", 302, {{"Location", "/home"}, {"Set-Cookie", Cat("id=", ++session_)}}};
    });
    site_.Serve("/home", [this](const Site::Request& request) {
      if (request.cookie == Cat("id=", session_.load())) return Site::Reply{"<body bgcolor=lime>"};
      return Site::Reply{"", 302, {{"Location", "/login?next=/home"}}};
    });
  }

  static json Auth(const std::string& password) {
    return {{"auth",
             {{"login_url", "/login"},
              {"email_selector", "[name=who]"},
              {"password_selector", "[name=pw]"},
              {"submit_selector", "button"},
              {"email", "ada@example.org"},
              {"password", password},
              {"success_url_pattern", "**/home**"},
              {"success_timeout", 2000}}}};
  }

  std::atomic<int> session_{0};
};

TEST_F(WebLoginTest, OneLoginServesLaterCapturesUntilItExpiresAndLeavesNoCredentials) {
  Serve({"--allow-env", "SITE_PASSWORD"}, {{"SITE_PASSWORD", kPassword}});
  const std::string home = site_.url("/home");
  EXPECT_EQ(Capture(home)["metadata"]["final_url"], site_.url("/login?next=/home"));
  for (const json& auth : {Auth("${SITE_PASSWORD}"), Auth(kPassword), json()}) {
    json shot = Capture(home, auth);
    EXPECT_EQ(shot["metadata"]["authenticated"], true);
    EXPECT_EQ(CornerOf(shot["file_path"]), (Color{0, 255, 0}));
  }
  const json urls = {{{"url", "/home"}, {"requires_auth", true}},
                     {{"url", "/home"}, {"name", "as a stranger"}}};
  json checkpoint =
      Use("screenshot_checkpoint", {{"name", "a"}, {"base_url", site_.url()}, {"urls", urls}});
  EXPECT_EQ(
      Use("screenshot_diff", {{"baseline_artifact_id", checkpoint["artifact_ids"][0]},
                              {"comparison_artifact_id", checkpoint["artifact_ids"][4]}})["status"],
      "major");
  EXPECT_THAT(site_.RequestsFor("/enter"), SizeIs(1));
  ++session_;
  EXPECT_EQ(CornerOf(Capture(home)["file_path"]), (Color{0, 255, 0}));
  EXPECT_THAT(site_.RequestsFor("/enter"), SizeIs(2));
  for (const std::string& file : folder_.Files())
    EXPECT_THAT(folder_.Read(file), AllOf(Not(HasSubstr("s3cret")), Not(HasSubstr("example.org"))))
        << file;
}

TEST_F(WebLoginTest, ARecordedLoginHoldsNoCredentialsAndReplaysByItsVariables) {
  const json server = {
      {"name", "web"},
      {"type", "stdio"},
      {"command", PANECHECK_PROGRAM},
      {"args", {"serve", "--tools", "web", "--allow-env", "WHO", "--allow-env", "WORD"}}};
  const json step = {{"prompt", "Look"},
                     {"assertions",
                      {{{"type", "tool_result_matches_json"},
                        {"tool", "screenshot_capture"},
                        {"path", "$.metadata.authenticated"},
                        {"value", true}}}}};
  const TempFolder inputs;
  const Path file =
      inputs.Write("a.yaml", json{{"servers", {server}},
                                  {"agents", {{{"name", "a"}, {"servers", {{{"name", "web"}}}}}}},
                                  {"sessions", {{{"tests", {step}}}}}}
                                 .dump());
  const auto run = [&](const char* mode, const char* email, const char* password) {
    json arguments = With(Auth(password), {{"url", site_.url("/home")}, {"name", "home"}});
    arguments["auth"]["email"] = email;
    const json script = {
        {"version", 1},
        {"turns",
         {{{"tool", "screenshot_capture"}, {"arguments", arguments}}, {{"text", "Seen."}}}}};
    const Finished finished =
        RunProgram({PANECHECK_PROGRAM, "run", file, "--baselines", "base", "--llm", mode,
                    "--provider", "script:" + inputs.Write("script.json", script.dump()).string()},
                   folder_.path(), {{"WHO", "ada@example.org"}, {"WORD", kPassword}});
    EXPECT_EQ(finished.code, 0) << finished.output;
    for (const std::string& kept : folder_.Files())
      EXPECT_THAT(folder_.Read(kept),
                  AllOf(Not(HasSubstr("s3cret")), Not(HasSubstr("example.org"))))
          << kept;
  };
  run("record", "ada@example.org", kPassword);
  for (const char* mode : {"record", "replay"}) run(mode, "${WHO}", "${WORD}");
  EXPECT_THAT(site_.RequestsFor("/enter"), SizeIs(3));
}

TEST_F(WebLoginTest, AFailedLoginSaysWhyWithoutTheCredentials) {
  Serve({}, {{"SITE_PASSWORD", kPassword}});
  const std::string home = site_.url("/home");
  EXPECT_THAT(RefusedCapture(home, Auth("${SITE_PASSWORD}")),
              AllOf(StartsWith("NotAllowed"), HasSubstr("--allow-env SITE_PASSWORD")));
  EXPECT_THAT(
      RefusedCapture(home, Auth("wrong one")),
      AllOf(StartsWith("LoginFailed"), HasSubstr("/enter?who=[secret]&pw=[secret] (HTTP 403)")));
  const json urls = {{{"url", "/home"}, {"requires_auth", true}}};
  EXPECT_THAT(
      Refusal("screenshot_checkpoint",
              With(Auth("wrong one"), {{"name", "a"}, {"base_url", site_.url()}, {"urls", urls}})),
      StartsWith("LoginFailed"));
  EXPECT_THAT(site_.RequestsFor("/enter"), SizeIs(2));
  EXPECT_EQ(Capture(home)["metadata"]["authenticated"], false);
}

TEST_F(WebLoginTest, AnAppThatShowsItsFormInPlaceIsLoggedInToAgainWhenItsTokenExpires) {
  site_.Serve("/token", [this](auto&) { return Site::Reply{Cat(session_.load())}; });
  for (const char* path : {"/login", "/app"}) {
    site_.Page(path, R"(<script type=module>const token = await (await fetch('/token')).text();
      const enter = () => { localStorage.token = token; document.body.outerHTML = '<body bgcolor=lime>'; };
      if (localStorage.token == token) enter();
      else { document.body.innerHTML = '<input name=who><input name=pw><button>In</button>'; document.querySelector('button').onclick = enter; }</script>)");
  }
  json auth = Auth(kPassword);
  auth["auth"].erase("success_url_pattern");
  for (const json& given : {auth, json()}) {
    ++session_;
    EXPECT_EQ(CornerOf(Capture(site_.url("/app"), given)["file_path"]), (Color{0, 255, 0}));
  }
}

class VisualCheckTest : public WebToolsTest {
 protected:
  static json Arguments(const char* type, const json& more = nullptr) {
    return With({{"checkpoint_name", type}, {"checkpoint_type", type}, {"viewport", "400x300"}},
                more);
  }
  json Check(const char* type, const json& more = nullptr) {
    return Use("visual_check", Arguments(type, more));
  }
};

TEST_F(VisualCheckTest, ABaselineIsWrittenOnlyOnRequestAndKeptByItsKeys) {
  EXPECT_THAT(Refusal("visual_check", Arguments("viewport")), HasSubstr("No page has been opened"));
  Capture(site_.Page("/", Box("background:red")));
  const json keys = {{"task_id", 7}, {"environment", "ci"}};
  json missing = Check("FullPage", keys);
  EXPECT_EQ(json({missing["passed"], missing["difference_type"]}),
            json({false, "MissingBaseline"}));
  EXPECT_FALSE(internal::Exists(missing["baseline_path"].get<std::string>()));
  json written = Check("FullPage", With(keys, {{"update_baseline", true}}));
  EXPECT_EQ(json({written["passed"], written["verdict"]}), json({nullptr, "written"}));
  EXPECT_EQ(written["baseline_path"],
            (folder_ / "panecheck-output/artifacts/baselines/ci/chromium/400x300/7/FullPage.png")
                .string());
  json same = Check("FullPage", keys);
  EXPECT_EQ(json({same["passed"], same["ssim_score"], same["difference_type"]}),
            json({true, 1, "None"}));
  EXPECT_EQ(Check("FullPage")["passed"], false);
  for (const char* key : {"checkpoint_name", "task_id", "environment", "browser"})
    EXPECT_THAT(Refusal("visual_check", Arguments("viewport", {{key, "../up"}})),
                StartsWith("InvalidArgument"));
  EXPECT_THAT(Refusal("visual_check", Arguments("element")), HasSubstr("needs \"selector\""));
}

TEST_F(VisualCheckTest, AcceptAndPruneWorkOnItsBaselines) {
  const std::string results = "panecheck-output/artifacts/results";
  const std::string baselines = "panecheck-output/artifacts/baselines";
  const Path stale = folder_.Write(baselines + "/dev/chromium/400x300/@no-task/old.png", "");
  std::filesystem::last_write_time(stale, std::filesystem::last_write_time(stale) - 1h);
  Check("viewport", {{"url", site_.Page("/", Box("background:red"))}, {"update_baseline", true}});
  site_.Page("/", Box("background:blue"));
  ASSERT_EQ(Check("viewport")["verdict"], "differs");
  const Finished accepted = Run({"accept", results, "--baselines", baselines});
  EXPECT_EQ(accepted.code, 0) << accepted.output;
  EXPECT_EQ(Check("viewport")["verdict"], "matches");
  const Finished pruned = Run({"prune", results, "--baselines", baselines, "--delete"});
  EXPECT_THAT(folder_.Files(baselines), ElementsAre("dev/chromium/400x300/@no-task/viewport.png"))
      << pruned.output;
}

TEST_F(VisualCheckTest, EachTargetSeesOnlyItsOwnPartAndNamesTheChange) {
  const auto serve = [&](const char* colour, const char* time, const char* below) {
    return site_.Page("/", Cat(Box(Cat("background:", colour)), "<p id=clock>", time,
                               "<div style='margin-top:900px'>", below, "</div>"));
  };
  const std::map<std::string, json> targets = {
      {"fullpage", {{"ignore_selectors", {"#clock"}}}},
      {"viewport", json::object()},
      {"element", {{"selector", "#box"}}},
      {"region", {{"region", {{"x", 120}, {"y", 0}, {"width", 20}, {"height", 10}}}}}};
  const json first = {{"url", serve("red", "9:41", "Total 5")}, {"update_baseline", true}};
  for (const auto& [type, target] : targets) Check(type.c_str(), With(target, first));
  const auto check = [&](const char* type) { return Check(type, targets.at(type)); };
  serve("red", "9:42", "Total 5");
  EXPECT_EQ(check("fullpage")["verdict"], "matches");
  json small = check("viewport");
  EXPECT_EQ(json({small["passed"], small["verdict"], small["difference_type"]}),
            json({false, "differs", "ContentChange"}));
  json tolerated = Check("viewport", {{"tolerance", 0.01}});
  EXPECT_EQ(json({tolerated["passed"], tolerated["verdict"]}), json({true, "matches"}));
  serve("red", "9:41", "Total 6");
  EXPECT_EQ(check("viewport")["verdict"], "matches");
  EXPECT_EQ(check("fullpage")["verdict"], "differs");
  serve("blue", "9:41", "Total 5");
  json element = check("element");
  EXPECT_EQ(json({element["passed"], element["total_pixels"], element["difference_type"]}),
            json({false, 128 * 72, "ColorChange"}));
  EXPECT_TRUE(internal::Exists(element["diff_path"].get<std::string>()));
  EXPECT_EQ(check("region")["difference_percentage"], 0.4);
}

}  // namespace
}  // namespace panecheck::test
