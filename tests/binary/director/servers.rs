//! What real servers do, what broken ones do, and what a world or a server must never be able to do.

use std::io::Read;

use serde_json::{Value, json};

use super::mock::*;

const WORLD: &str = "map.rows = '....'\nobjects = [{ kind = 'well', at = [3, 0] }]\nnpcs = [{ name = 'Ada', at = [0, 0], backstory = 'A hermit.' }]";

fn is_strict(schema: &Value) -> bool {
    match schema["type"].as_str() {
        Some("object") => {
            let properties = || schema["properties"].as_object().into_iter().flatten();
            schema["additionalProperties"] == false
                && schema["required"] == json!(Vec::from_iter(properties().map(|(key, _)| key)))
                && properties().all(|(_, inner)| is_strict(inner))
        }
        Some("array") => schema.get("maxItems").is_none() && is_strict(&schema["items"]),
        // Some hosts refuse any bound.
        _ => ["minimum", "maximum", "maxLength"].iter().all(|bound| schema.get(bound).is_none()),
    }
}

#[test]
fn every_question_is_strict_and_short_shows_its_shape_and_leaves_room_to_think() -> Outcome {
    let world = format!("map.rows = '{}'\nobjects = [{{ kind = 'hearth', at = [5, 0] }}, {{ kind = 'chest', at = [7, 0], holds.berries = 40 }}]
        npcs = [{{ name = 'Ada', at = [0, 0], roles = ['cook'], motives.company = 10, backstory = '{}' }}, {{ name = 'Bo', at = [1, 0], stats.health = 20, motives.company = 10 }}]
        orders = [{{ do = 'stock', item = 'meal', count = 30 }}]", ".".repeat(9), "A very long life. ".repeat(500));
    let mock = Mock::serve(|request| request.answered(json!({})))?;
    assert_eq!(mock.direct(&world, "--ticks 900")?.warnings, "");
    for request in mock.requests() {
        assert!(
            request.head.starts_with("POST /v1/chat/completions ")
                && request.head.contains(&format!("Bearer {KEY}"))
        );
        assert!(
            is_strict(request.schema()) && request.body["response_format"]["json_schema"]["strict"] == true,
            "{}",
            request.schema()
        );
        assert!(
            request.prompt().len() < 4000
                && request.body["max_tokens"] == 2500
                && request.body["model"] == "m"
        );
        let lines = Vec::from_iter(request.prompt().lines());
        let mut keys = request.schema()["required"].as_array().into_iter().flatten();
        assert!(keys.all(|key| lines[lines.len() - 1].contains(&format!("{key}: "))), "{lines:?}");
        let actions =
            Vec::from_iter(lines.iter().filter_map(|line| line.strip_prefix("- ")?.split(' ').next()));
        assert!(actions.is_sorted_by(|one, next| one < next), "{actions:?}");
    }
    let hooks = std::collections::BTreeSet::from_iter(
        mock.requests().iter().map(|request| request.hook().to_owned()),
    );
    assert_eq!(Vec::from_iter(hooks), ["backstory", "bias", "choice", "offers", "plan", "reflection"]);
    Ok(())
}

#[test]
fn a_busy_server_is_asked_again() -> Outcome {
    let troubles = [
        (503, json!({ "code": 503, "message": "Loading model", "type": "unavailable_error" })),
        (503, json!("server busy, please try again. maximum pending requests exceeded")),
        (408, Value::Null),
        (429, json!({ "code": "rate_limit_exceeded" })),
        (500, Value::Null),
    ];
    for (status, body) in troubles {
        let mock = Mock::serve(move |request| {
            if request.number == 0 { error(status, body.clone()) } else { request.answered(json!({})) }
        })?;
        let run = mock.direct(WORLD, "--ticks 0")?;
        assert_eq!(
            (run.warnings.as_str(), run.effects().len(), mock.requests().len()),
            ("", 1, 2),
            "{status}"
        );
    }
    Ok(())
}

#[test]
fn a_server_that_asks_for_a_long_pause_is_left_alone() -> Outcome {
    let mock = Mock::serve(|_| Reply::Http(429, "Retry-After: 600\r\n".to_owned(), Value::Null))?;
    assert!(mock.direct(WORLD, "--ticks 200")?.warnings.contains("status 429"));
    assert_eq!(mock.requests().len(), 1);
    Ok(())
}

#[test]
fn a_model_that_refuses_max_tokens_is_given_the_other_key_from_then_on() -> Outcome {
    let mock = Mock::serve(|request| match request.body.get("max_tokens") {
        Some(_) => error(
            400,
            json!({ "message": "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.", "code": "unsupported_parameter" }),
        ),
        None => request.answered(json!({})),
    })?;
    assert_eq!(mock.direct(WORLD, "--ticks 200")?.warnings, "");
    let requests = mock.requests();
    assert!(
        requests.len() > 2
            && requests[1..].iter().all(|request| request.body["max_completion_tokens"].is_u64())
    );
    Ok(())
}

#[test]
fn any_failure_is_told_once_and_leaves_the_built_in_directors_game() -> Outcome {
    type Trouble = fn(&Request) -> Reply;
    let troubles: [(Trouble, &str); 13] = [
        (|_| Reply::Hang, "no answer came within 1 s"),
        (|_| Reply::HangUp, "hung up"),
        (|_| Reply::Endless, "too long"),
        (|_| error(400, json!({ "code": 400, "message": "over the context size" })), "context"),
        (|_| completion(json!({ "content": "{\"reason\": \"A her" }), "length"), "cut off"),
        (|_| completion(json!({ "content": null, "refusal": "I cannot help." }), "stop"), "refused"),
        (|_| completion(json!({ "content": "Sure!" }), "stop"), "not JSON"),
        (|_| completion(json!({ "content": "[".repeat(100_000) }), "stop"), "not JSON"),
        (|request| request.answered(json!({ "personality": { "social": "very" } })), "a number is missing"),
        (|_| Reply::Http(200, String::new(), json!("<html>")), "not a chat completion"),
        (|_| Reply::Http(307, "Location: /elsewhere\r\n".to_owned(), Value::Null), "status 307"),
        (|_| error(404, json!({ "message": "no \u{1b}[2J such model" })), "no [2J such model"),
        (|_| Reply::Http(503, "Retry-After: 0\r\n".to_owned(), Value::Null), "busy"),
    ];
    let built_in = Run::of(WORLD, "--ticks 100")?.state;
    for (trouble, cause) in troubles {
        let timeout = if cause.starts_with("no answer") { 1 } else { 60 };
        let run =
            Mock::serve(trouble)?.direct(WORLD, &format!("--ticks 100 --director-timeout {timeout}"))?;
        assert!(
            run.warnings.contains(cause) && run.warnings.lines().count() == 1,
            "{cause}: {}",
            run.warnings
        );
        assert_eq!(run.state["hash"], built_in["hash"], "{cause}");
    }
    Ok(())
}

#[test]
fn the_budget_is_never_exceeded() -> Outcome {
    let mock = Mock::serve(|request| request.answered(json!({})))?;
    assert_eq!(
        mock.direct(WORLD, "--ticks 3000 --director-max-requests 3")?.warnings.matches("budget of 3").count(),
        1
    );
    assert_eq!(mock.direct(WORLD, "--ticks 3000 --director-max-requests 0")?.warnings, "");
    assert_eq!(mock.requests().len(), 3);
    Ok(())
}

#[test]
fn a_reason_is_cut_short_and_loses_its_control_characters() -> Outcome {
    let mock = Mock::serve(|request| {
        request.answered(json!({ "reason": format!("A\u{1b}]0;b\u{7}\n\u{202e}c{}", "!".repeat(9000)) }))
    })?;
    assert_eq!(
        mock.direct(WORLD, "--ticks 0")?.ada()["influences"][0]["reason"],
        format!("A]0;b c{}", "!".repeat(193))
    );
    Ok(())
}

#[test]
fn the_key_reaches_no_save_log_or_message_even_if_the_server_repeats_it() -> Outcome {
    let echoes: [fn(&Request) -> Reply; 4] = [
        |request| request.answered(json!({ "reason": format!("It is {KEY}.") })),
        |request| request.answered(json!({ "reason": KEY.replace('5', "5\u{7}") })),
        |_| error(401, json!({ "message": format!("Incorrect API key: {KEY}") })),
        |_| error(400, json!({ "message": format!("Bad header {}", &KEY[..15]) })),
    ];
    for echo in echoes {
        let run = Mock::serve(echo)?.direct(WORLD, "--ticks 5")?;
        let (save, mut unpacked) = (std::fs::read(run.folder.path().join("game.save"))?, Vec::new());
        flate2::read::GzDecoder::new(save.splitn(3, |&byte| byte == b'\n').last().unwrap_or_default())
            .read_to_end(&mut unpacked)?;
        let everything =
            format!("{} {:?} {} {}", run.state, run.events, run.warnings, String::from_utf8_lossy(&unpacked));
        assert!(
            everything.contains("A hermit.")
                && !everything.contains(&KEY[3..12])
                && !everything.contains("127.0.0.1")
        );
    }
    Ok(())
}

#[test]
fn a_refusal_that_shows_the_end_of_the_key_is_withheld() -> Outcome {
    let masked = format!("****{}", &KEY[KEY.len() - 4..]);
    let reply = json!({ "message": format!("The key {masked} may not use this model") });
    let warnings = Mock::serve(move |_| error(403, reply.clone()))?.direct(WORLD, "--ticks 0")?.warnings;
    assert!(warnings.contains("403") && !warnings.contains(&masked), "{warnings}");
    Ok(())
}

#[test]
fn both_complaints_are_shown_if_neither_name_of_the_limit_is_taken() -> Outcome {
    let mock = Mock::serve(|request| {
        let is_old_name = request.body.get("max_tokens").is_some();
        error(400, json!({ "message": if is_old_name { "unknown field" } else { "context overflow" } }))
    })?;
    let warnings = mock.direct(WORLD, "--ticks 0")?.warnings;
    assert!(warnings.contains("unknown field") && warnings.contains("context overflow"), "{warnings}");
    Ok(())
}

#[test]
fn only_the_flags_or_a_config_file_lead_to_a_request() -> Outcome {
    let mock = Mock::serve(|request| request.answered(json!({})))?;
    let table = format!("url = '{}'\nmodel = 'm'", mock.url);
    for header in ["[director]", "[rules.director]"] {
        assert!(
            Run::of(&format!("{WORLD}\n{header}\n{table}"), "--ticks 1")
                .is_err_and(|error| error.to_string().contains("unknown key"))
        );
    }
    let run = mock.direct(WORLD, "--ticks 0")?;
    for command in ["run game.save --ticks 100", "replay game.save", "explain game.save --npc Ada"] {
        run.command(command)?;
    }
    assert_eq!(mock.requests().len(), 1);
    std::fs::write(run.folder.path().join("config.toml"), format!("[director]\n{table}"))?;
    run.command("run world.toml --ticks 0 --config config.toml")?;
    assert_eq!(mock.requests().len(), 2);
    Ok(())
}

#[test]
fn one_bad_answer_does_not_stop_a_run_from_asking_and_its_question_is_put_again() -> Outcome {
    let mock = Mock::serve(|request| {
        if request.number == 0 {
            completion(json!({ "content": "{" }), "length")
        } else {
            request.answered(json!({}))
        }
    })?;
    let run = mock.direct(WORLD, "--ticks 5")?;
    assert_eq!(
        Vec::from_iter(mock.requests().iter().map(Request::hook)),
        ["backstory", "offers", "backstory"]
    );
    assert_eq!(run.state["model"], json!({ "asked": 3, "used": 2, "failed": 1 }));
    assert!(run.warnings.contains("cut off") && run.effects().len() == 1);
    Ok(())
}

#[test]
fn an_answer_may_come_after_thinking_aloud_and_in_a_fence() -> Outcome {
    let answer =
        json!({ "reason": "r", "personality": { "social": 1, "outdoors": 0, "diligent": 0, "creative": 0 } });
    let mock = Mock::serve(move |_| {
        completion(json!({ "content": format!("<think>{{hm}}</think>\n```json\n{answer}\n```") }), "stop")
    })?;
    assert_eq!(mock.direct(WORLD, "--ticks 0")?.effects(), ["social +0.10"]);
    Ok(())
}

#[test]
fn two_major_events_at_once_are_asked_about_together() -> Outcome {
    let mock = Mock::serve(|request| request.answered(json!({})))?;
    mock.direct(&WORLD.replace("backstory", "motives.food = 0, stats.health = 30, backstory"), "--ticks 0")?;
    assert!(mock.requests()[0].prompt().contains("I was starving; I was badly hurt"));
    Ok(())
}

#[test]
fn a_servers_own_words_are_passed_on_however_it_wraps_them() -> Outcome {
    let replies = [
        (404, json!([{ "error": { "message": "no pelican" } }])),
        (404, json!({ "object": "error", "message": "no pelican" })),
        (422, json!({ "detail": [{ "msg": "no pelican" }] })),
        (403, json!({ "error": "no pelican" })),
        (200, json!({ "error": { "message": "no pelican", "code": 502 } })),
    ];
    for (status, body) in replies {
        let mock = Mock::serve(move |_| Reply::Http(status, String::new(), body.clone()))?;
        let warnings = mock.direct(WORLD, "--ticks 0")?.warnings;
        assert!(warnings.contains(&format!("(status {status}: no pelican)")), "{warnings}");
    }
    Ok(())
}

#[test]
fn a_complaint_about_the_limit_is_shown_and_never_changes_it() -> Outcome {
    let mock = Mock::serve(|_| error(400, json!({ "message": "max_tokens is too large" })))?;
    assert!(mock.direct(WORLD, "--ticks 100 --director-max-tokens 900")?.warnings.contains("is too large"));
    let requests = mock.requests();
    assert_eq!(requests[1].body["max_completion_tokens"], 900);
    assert!(requests.len() > 2 && requests[2..].iter().all(|request| request.body["max_tokens"] == 900));
    Ok(())
}

#[test]
fn a_config_files_extra_fields_are_sent_as_written() -> Outcome {
    let mock = Mock::serve(|request| request.answered(json!({})))?;
    let run = Run::of(WORLD, "--ticks 0")?;
    let ask = |extra: &str| {
        let config = format!("[director]\nurl = '{}'\nmodel = 'm'\n[director.extra]\n{extra}", mock.url);
        std::fs::write(run.folder.path().join("config.toml"), config)?;
        run.command("run world.toml --ticks 0 --config config.toml")
    };
    ask("max_completion_tokens = 7\nreasoning_effort = 'low'\nOptions = { topK = [1, 0.5], think = false }")?;
    let body = &mock.requests()[0].body;
    assert_eq!(
        json!([body["max_tokens"], body["max_completion_tokens"], body["reasoning_effort"], body["Options"]]),
        json!([null, 7, "low", { "topK": [1, 0.5], "think": false }])
    );
    assert!(ask("stream = true").is_err_and(|error| error.to_string().contains("cannot be an extra field")));
    Ok(())
}

#[test]
fn an_answer_may_come_in_parts() -> Outcome {
    let parts = json!([
        { "type": "thinking", "text": "Hm." },
        { "type": "text", "text": r#"{"reason": "r", "personality": {"social": 1, "# },
        { "type": "text", "text": r#""outdoors": 0, "diligent": 0, "creative": 0}}"# },
    ]);
    let mock = Mock::serve(move |_| completion(json!({ "content": parts }), "stop"))?;
    assert_eq!(mock.direct(WORLD, "--ticks 0")?.effects(), ["social +0.10"]);
    Ok(())
}

#[test]
fn a_proxy_is_used_or_refused_and_never_bypassed() -> Outcome {
    let (proxy, run) = (std::net::TcpListener::bind("127.0.0.1:0")?, Run::of(WORLD, "--ticks 0")?);
    let messages = |proxy: String| -> Outcome<String> {
        let arguments = "run world.toml --ticks 0 --director-url https://model.invalid/v1 --director-model m";
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_hearthmind"));
        command.args(arguments.split(' ')).current_dir(&run.folder).env_clear().env("ALL_PROXY", proxy);
        Ok(String::from_utf8(command.output()?.stderr)?)
    };
    assert!(messages("gopher://127.0.0.1".to_owned())?.contains("ALL_PROXY is not the URL"));
    let (address, (heard, greeting)) = (proxy.local_addr()?, std::sync::mpsc::channel());
    std::thread::spawn(move || {
        let mut version = [0];
        proxy
            .accept()
            .and_then(|(mut stream, _)| stream.read_exact(&mut version).map(|()| heard.send(version)))
    });
    messages(format!("socks5h://{address}"))?;
    assert_eq!(greeting.try_recv(), Ok([5]));
    Ok(())
}
