name: quizlint
description: Checks the questions that a change adds to, or edits in, YAML question banks.
branding:
  icon: check-square
  color: green

inputs:
  paths:
    description: The banks or folders to check, one a line. By default, every bank.
  config:
    description: The config file, if it is not .quizlint.yaml.
  preset:
    description: A known dialect, such as certificationy.
  judge:
    description: Which models attempt the questions, of none, local, llm and all.
  openai-api-key:
    description: The chat model's key. Giving one turns the chat model on.
  openai-base-url:
    description: The chat model's endpoint, if it is not OpenAI's.
  model:
    description: The chat model's name.
  context:
    description: What the chat model sees, paragraph or stem.
  max-flagged:
    description: How many questions may be flagged, as a number or a share. By default, 35%.
  max-questions:
    description: How many uncached questions may go to a judge. By default, 2000.
  select:
    description: Run only these rules, comma-separated.
  ignore:
    description: Skip these rules, comma-separated.
  since:
    description: A branch, tag or commit to compare with, in place of the event's base.
  shard:
    description: Check only the Kth of N parts of the questions, written K/N.
  comment:
    description: Whether to keep a comment on the pull request.
    default: "true"
  status:
    description: The name of a commit status to set. On workflow_run, quizlint/gate by default.
  fail-on-outage:
    description: Whether a judge that is out of service fails the check.
    default: "true"
  prepare:
    description: If true, check nothing, and only put the local model in the cache.
    default: "false"
  working-directory:
    description: Where the repository is checked out.
    default: .
  github-token:
    description: The token that fetches the base, comments and sets the status.
    default: ${{ github.token }}

outputs:
  passed:
    description: Whether the gate passed, true or false.
    value: ${{ steps.check.outputs.passed }}
  checked:
    description: How many questions were checked.
    value: ${{ steps.check.outputs.checked }}
  flagged:
    description: How many of them were flagged.
    value: ${{ steps.check.outputs.flagged }}
  report:
    description: The path of the whole report, as JSON.
    value: ${{ steps.check.outputs.report }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      with:
        python-version: "3.11"
        update-environment: false

    - name: Install quizlint
      id: install
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"
      env:
        BASE_PYTHON: ${{ steps.python.outputs.python-path }}
        PATHS: ${{ inputs.paths }}
        QUIZLINT_OPTION_CONFIG: ${{ inputs.config }}
        QUIZLINT_OPTION_PRESET: ${{ inputs.preset }}
        QUIZLINT_OPTION_JUDGE: ${{ inputs.judge || (inputs.openai-api-key && 'all') }}
        QUIZLINT_OPTION_MODEL: ${{ inputs.model }}
        QUIZLINT_OPTION_CONTEXT: ${{ inputs.context }}
        QUIZLINT_OPTION_MAX_FLAGGED: ${{ inputs.max-flagged }}
        QUIZLINT_OPTION_MAX_QUESTIONS: ${{ inputs.max-questions }}
        QUIZLINT_OPTION_SELECT: ${{ inputs.select }}
        QUIZLINT_OPTION_IGNORE: ${{ inputs.ignore }}
        QUIZLINT_OPTION_SINCE: ${{ inputs.since }}
        QUIZLINT_OPTION_SHARD: ${{ inputs.shard }}
        QUIZLINT_OPTION_COMMENT: ${{ inputs.comment }}
        QUIZLINT_OPTION_STATUS: ${{ inputs.status }}
        QUIZLINT_OPTION_FAIL_ON_OUTAGE: ${{ inputs.fail-on-outage }}

    # Whatever goes wrong from here on, the check must run: it takes back an earlier "all clear".
    - name: See whether a question needs a model
      id: plan
      if: inputs.prepare != 'true'
      continue-on-error: true
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: bash "$FOLDER/github" --plan
      env:
        FOLDER: ${{ steps.install.outputs.folder }}
        GITHUB_TOKEN: ${{ inputs.github-token }}
        API_KEY: ${{ inputs.openai-api-key }}

    - name: Restore the local model
      id: model
      if: inputs.prepare == 'true' || steps.plan.outputs.local == 'true'
      continue-on-error: true
      uses: actions/cache/restore@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ steps.install.outputs.model }}
        key: quizlint-model-${{ runner.os }}-${{ runner.arch }}-${{ steps.install.outputs.model-name }}

    - name: Restore the results
      id: results
      if: steps.plan.outputs.local == 'true' || steps.plan.outputs.llm == 'true'
      continue-on-error: true
      uses: actions/cache/restore@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ steps.install.outputs.results }}
        key: quizlint-results-${{ steps.plan.outputs.scope }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: quizlint-results-${{ steps.plan.outputs.scope }}-

    - name: Install what the models need
      if: >-
        (inputs.prepare == 'true' && steps.model.outputs.cache-hit != 'true')
        || steps.plan.outputs.local == 'true' || steps.plan.outputs.llm == 'true'
        || steps.plan.outcome == 'failure'
      continue-on-error: true
      shell: bash
      run: bash "$FOLDER/pip" --requirement "$GITHUB_ACTION_PATH/action/requirements.txt"
      env:
        FOLDER: ${{ steps.install.outputs.folder }}

    - name: Prepare the local model
      id: prepare
      if: inputs.prepare == 'true' && steps.model.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$FOLDER/python" -m quizlint prepare
      env:
        FOLDER: ${{ steps.install.outputs.folder }}

    - name: Check the questions
      id: check
      if: inputs.prepare != 'true'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: exec bash "$FOLDER/github"
      env:
        FOLDER: ${{ steps.install.outputs.folder }}
        GITHUB_TOKEN: ${{ inputs.github-token }}
        API_KEY: ${{ inputs.openai-api-key }}
        BASE_URL: ${{ inputs.openai-base-url }}

    # A cache cannot be replaced, so a model that is missing or half made must not get in.
    - name: Save the local model
      if: >-
        always() && steps.model.outcome == 'success' && steps.model.outputs.cache-hit != 'true'
        && (steps.check.outputs.model-prepared == 'true' || steps.prepare.outcome == 'success')
      uses: actions/cache/save@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ steps.install.outputs.model }}
        key: ${{ steps.model.outputs.cache-primary-key }}

    - name: Save the results
      if: always() && steps.results.outcome == 'success'
      uses: actions/cache/save@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ steps.install.outputs.results }}
        key: ${{ steps.results.outputs.cache-primary-key }}
