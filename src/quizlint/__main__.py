from quizlint.cli import main

raise SystemExit(main())
