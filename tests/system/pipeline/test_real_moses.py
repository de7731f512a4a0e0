def test_real_moses_runs_the_same_recipes(moses, finished):
    steps = finished.experiment("--engine", "moses", "--systems", "reordered", "--tuning-rounds", 1)
    assert not [step for step in steps if step.startswith(("links/", "text/"))]
    assert finished.results["systems"]["reordered"]["bleu"] > 70
    assert finished.run("translate", finished.folder, stdin="I like tea.").out == "Tôi thích trà.\n"
