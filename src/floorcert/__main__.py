from floorcert.cli import main

raise SystemExit(main())
