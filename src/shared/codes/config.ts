import type { COMMON_CODES } from "./common.js";
import type { CodeTable } from "./row.js";

/** The codes of mistakes in a config. */
export const CONFIG_CODES = {
  // The file as a whole
  "file-too-large": {
    severity: "error",
    summary: "The file is too large.",
    explanation:
      "The file, or the one that would be written, is larger than 1 MiB, the most that a Kubernetes Secret holds. For vSphere, more than " +
      "500 sections of one kind or 10,000 items in a list get this code too. Check that it is the right file.",
  },
  "byte-order-mark": {
    severity: "error",
    summary: "The file begins with a byte-order mark.",
    explanation:
      "Go's gcfg refuses the mark that some editors put at the start of a UTF-8 file. parseCloudConf and parseGcfg read past it, with a " +
      "warning. Save the file as UTF-8 without a BOM.",
  },
  "wrong-file-kind": {
    severity: "error",
    summary: "This is another kind of file.",
    explanation:
      "The text is a clouds.yaml, an openrc script, a manifest, another cloud's config, or in a syntax that the program does not read. The " +
      "message says what it looks like.",
  },
  "damaged-file": {
    severity: "error",
    summary: "The file was damaged on its way.",
    explanation:
      "The file is still base64, is UTF-16, holds bytes that are not UTF-8, or has lost its line breaks. Check the step that wrote it.",
  },

  // Sections and keys
  "unknown-section": {
    severity: "warning",
    summary: "The section is not known.",
    explanation:
      "The program skips the section with all its keys, as in [Network] for [Networking]. The hint gives the nearest name.",
  },
  "unexpected-subsection": {
    severity: "warning",
    summary: "The section takes no name.",
    explanation:
      'A header such as [LoadBalancer "web"] names a section that has no names, so the program skips it with all its keys. Remove the name.',
  },
  "repeated-section": {
    severity: "warning",
    summary: "The section is written twice.",
    explanation:
      "One file opens the same section twice. The message says whether the two are merged or the later one replaces the earlier. Join them.",
  },
  "unknown-key": {
    severity: "warning",
    summary: "The key is not known.",
    explanation:
      "The program skips the key in silence, as in cacert for ca-file. The hint gives the nearest name. It is an error if the program " +
      "cannot start or log in without that key.",
  },
  "misplaced-key": {
    severity: "warning",
    summary: "The key belongs in another section.",
    explanation:
      "The program reads this key only in another section, and skips it here. The hint names that section.",
  },
  "removed-key": {
    severity: "warning",
    summary: "The key is no longer read.",
    explanation:
      "An earlier release read this key, and this one skips it. Remove it, or use the key that the hint names. If you run an older release, " +
      "say which.",
  },
  "deprecated-key": {
    severity: "warning",
    summary: "The key is deprecated.",
    explanation: "The key still works, but is on its way out. The hint says what replaces it.",
  },
  "reserved-key": {
    severity: "error",
    summary: "The name is reserved.",
    explanation:
      "The key has the name of one of the program's internal fields, such as lbclasses, and any use of it stops the program.",
  },
  "repeated-key": {
    severity: "warning",
    summary: "The key is written twice.",
    explanation: "A later value replaces an earlier one in the same file. Keep one of them.",
  },
  "key-too-new": {
    severity: "warning",
    summary: "This release does not read the key yet.",
    explanation:
      "The release that you named skips this key or section. The message gives the first release that reads it.",
  },
  "missing-key": {
    severity: "error",
    summary: "A key that is needed is not set.",
    explanation:
      "The program cannot start or do a part of its work without this key. It is a warning if only a feature that you may not use is lost.",
  },

  // Text that came along with a value
  placeholder: {
    severity: "warning",
    summary: "The value was never filled in.",
    explanation:
      "The value is a template's expression, a variable such as ${OS_PASSWORD}, or an example's stand-in. The program expands nothing. " +
      "Render the template first, or write the real value.",
  },
  "padded-value": {
    severity: "warning",
    summary: "The value begins or ends with white space.",
    explanation:
      "Quotes or a YAML block keep a space or a line break in the value, so it matches nothing. Remove it.",
  },
  "invisible-character": {
    severity: "warning",
    summary: "The value holds an invisible character.",
    explanation:
      "A no-break or zero-width space came along with text that was copied from a page. Type the value again.",
  },
  "stray-text": {
    severity: "warning",
    summary: "The value holds text that is no part of it.",
    explanation:
      "A manual's call-out, a // comment, a comma or a second pair of quotes has become part of the value. Remove it.",
  },
  "encoded-value": {
    severity: "warning",
    summary: "The value is still encoded.",
    explanation:
      "The value holds HTML entities such as &amp; or is base64, and nothing decodes it. Write the plain value.",
  },
  "list-in-one-value": {
    severity: "error",
    summary: "A list is read as one item.",
    explanation:
      "The value holds several items, as in a,b or [a b], but the program does not split it. In gcfg, write the key once for each item.",
  },

  // Values
  "invalid-boolean": {
    severity: "error",
    summary: "The value is not a boolean.",
    explanation:
      "Go reads true, yes, on and 1, and false, no, off and 0. Anything else stops the program.",
  },
  "invalid-integer": {
    severity: "error",
    summary: "The value is not an integer.",
    explanation:
      "The key takes a whole number, up to 2^53 here. In YAML a leading 0 makes a number octal.",
  },
  "invalid-duration": {
    severity: "error",
    summary: "The value is not a duration.",
    explanation:
      "A duration is a number with a unit and no space, such as 30s or 1m30s. A bare number stops the program.",
  },
  "invalid-word": {
    severity: "error",
    summary: "The value is not one word.",
    explanation:
      "The key takes exactly one word, so an empty value or one with a space stops the program.",
  },
  "invalid-choice": {
    severity: "error",
    summary: "The value is not one of the key's choices.",
    explanation:
      "The key takes one of a few values, usually in their exact letter case. The message lists them, and says what the program does with " +
      "any other.",
  },
  "invalid-path": {
    severity: "warning",
    summary: "The value is not a usable path.",
    explanation:
      "The key takes the absolute path of a file in the container, or a path of another form that the hint shows. A ~ is not expanded, and " +
      "a file's content is no path.",
  },
  "invalid-url": {
    severity: "error",
    summary: "The value is not a usable URL.",
    explanation:
      "The URL lacks its scheme, is malformed, or is not the one that the key needs. The hint shows the right form.",
  },
  "invalid-certificate": {
    severity: "error",
    summary: "The value is not a certificate or a thumbprint.",
    explanation:
      "The key takes PEM text with its line breaks, or a thumbprint in the exact form that is compared. With anything else the server is " +
      "not trusted.",
  },
  "invalid-cidr": {
    severity: "warning",
    summary: "An item is not a CIDR.",
    explanation:
      "The key takes ranges such as 192.0.2.0/24. A single address needs its length too: /32 or /128.",
  },
  "invalid-pattern": {
    severity: "warning",
    summary: "The value has a form that cannot match.",
    explanation:
      "A name, selector, pattern, suffix or reference is not of the form that the program or the cloud takes. The hint shows that form.",
  },
  "invalid-region": {
    severity: "error",
    summary: "The value is not a region.",
    explanation:
      "The key takes a region's code, such as eu-west-1, and not a zone or a display name. It is a warning if the value may be a region " +
      "that is not known here.",
  },
  "invalid-zone": {
    severity: "error",
    summary: "The value is not a zone.",
    explanation:
      "The key takes the name of one zone, such as eu-west-1a, and not a zone's ID or a region. The program takes its region from it.",
  },
  "out-of-range": {
    severity: "warning",
    summary: "The number is out of range.",
    explanation:
      "The program or the cloud refuses this number, or silently replaces it. The message gives the range.",
  },
  "not-an-id": {
    severity: "warning",
    summary: "The value is not an ID.",
    explanation:
      "The key takes an ID, but holds a name, a list, or an ID that is damaged or of another kind. The hint says where to find the right " +
      "one.",
  },
  "id-for-name": {
    severity: "warning",
    summary: "The value is an ID, where a name belongs.",
    explanation: "The key is matched against names only, so an ID finds nothing. Write the name.",
  },

  // Keys together
  "ineffective-setting": {
    severity: "warning",
    summary: "The setting has no effect.",
    explanation:
      "Another key, or the lack of one, makes this one pointless, as with cert-file without key-file. The message names the other key.",
  },
  "conflicting-settings": {
    severity: "error",
    summary: "Two settings contradict each other.",
    explanation:
      "The settings cannot both hold. The message names them and says which wins or what fails. It is a warning if the program still works.",
  },
  "risky-setting": {
    severity: "warning",
    summary: "The setting can do harm.",
    explanation:
      "It works as documented, but may get Nodes deleted, give them the wrong address or expose a secret. The message says how.",
  },
  "missing-credentials": {
    severity: "error",
    summary: "There are no credentials.",
    explanation:
      'The file gives the program no way to log in. If the credentials come from elsewhere, pass credentials: "external", or to the command ' +
      "--credentials external.",
  },
  "conflicting-credentials": {
    severity: "error",
    summary: "Two kinds of credential exclude each other.",
    explanation: "The login cannot use both, as with a trust beside a token. Keep one.",
  },
  "shadowed-credentials": {
    severity: "warning",
    summary: "One credential displaces another.",
    explanation:
      "The file has two ways to log in, and the program uses only one of them. The message says which. Remove the other.",
  },

  // Writing
  "unknown-setting": {
    severity: "error",
    summary: "There is no such setting.",
    explanation:
      "editConfig or formatConfig was given a field that the cloud's config does not have. Spell fields as a parsed config does. The hint " +
      "gives the nearest.",
  },
  "invalid-setting": {
    severity: "error",
    summary: "The setting's value cannot be written.",
    explanation:
      "The value has the wrong type, or would be read back as another, as a fraction would for an integer. So does the [redacted] that JSON " +
      "leaves of a Secret.",
  },
  "unwritable-value": {
    severity: "error",
    summary: "The file cannot hold the value.",
    explanation:
      "In gcfg no value can hold a carriage return, a NUL or half of a surrogate pair, and a section's name is one line of text. In YAML, a " +
      "value that an alias shares is not changed.",
  },

  // gcfg's syntax
  "illegal-character": {
    severity: "error",
    summary: "The line holds a character that is not allowed.",
    explanation:
      "A NUL is refused anywhere, and an invisible character such as a no-break space outside a value. Type the line again.",
  },
  "invalid-line": {
    severity: "error",
    summary: "The line is not a header, a key or a comment.",
    explanation:
      "A key starts with a letter, and a comment with # or ;. A // comment, a merge conflict's marker or a code fence stops the program.",
  },
  "invalid-key": {
    severity: "error",
    summary: "The key holds a character that is not allowed.",
    explanation:
      "A key has only letters, digits and plain dashes. An underscore, a typographic dash or the [] of npm's ini package stops the program.",
  },
  "invalid-section-header": {
    severity: "error",
    summary: "The section's header is malformed.",
    explanation: 'A header is [Section] or [Section "name"], alone on its line.',
  },
  "missing-section-header": {
    severity: "error",
    summary: "A key comes before any header.",
    explanation:
      "Each file starts outside any section, so it needs a header such as [Global] above its first key.",
  },
  "missing-equals": {
    severity: "error",
    summary: "The key is not followed by an equals sign.",
    explanation:
      "A setting is key = value. A colon or a space in place of the equals sign stops the program.",
  },
  "missing-value": {
    severity: "error",
    summary: "The key has no value.",
    explanation: "Only a boolean or a list may stand without an equals sign.",
  },
  "unclosed-quote": {
    severity: "error",
    summary: "A double quote is not closed.",
    explanation:
      'A quote must close on its line. Put the whole value in double quotes, and write \\" for a quote inside it.',
  },
  "invalid-escape": {
    severity: "error",
    summary: "The escape is not known.",
    explanation:
      'Between double quotes, a backslash must be followed by \\, ", n or t. Write \\\\ for a backslash.',
  },
  "unquoted-backslash": {
    severity: "error",
    summary: "A backslash stands outside quotes.",
    explanation:
      "Go does not take \\# or \\; as other INI readers do. Put the whole value in double quotes, and write \\\\ for a backslash.",
  },
  "value-cut-by-comment": {
    severity: "error",
    summary: "A comment cuts the value short.",
    explanation:
      "An unquoted # or ; starts a comment in gcfg, even in the middle of a password, as a # after a space does in YAML. Put the whole " +
      "value in quotes. It is a warning if a comment may be meant.",
  },
  "wrong-quotes": {
    severity: "error",
    summary: "The value is in quotes that do not quote.",
    explanation:
      "Only straight double quotes quote in gcfg, and curly ones do not in YAML either. Any others stay in the value, and protect nothing.",
  },
  "dropped-quotes": {
    severity: "error",
    summary: "Quotes vanish from the value.",
    explanation:
      'gcfg drops double quotes anywhere in a value. To keep one, put the whole value in double quotes and write \\" for it.',
  },
  "escape-in-value": {
    severity: "error",
    summary: "A backslash was read as an escape.",
    explanation:
      'Between double quotes, \\n and \\t are a line break and a tab, and YAML has more such escapes, as in "CORP\\robot". Write \\\\ for a ' +
      "backslash.",
  },
  "joined-lines": {
    severity: "error",
    summary: "Another key became part of the value.",
    explanation:
      "A backslash at the end of a line joins the next line on, or two keys share one line. Put each key on a line of its own.",
  },
  "wrapped-value": {
    severity: "error",
    summary: "The value runs on to the next line.",
    explanation:
      "A secret or another value was broken over two lines, so it is cut short or gains a space. Write it on one line.",
  },
  "pasted-certificate": {
    severity: "error",
    summary: "PEM text is pasted into the file.",
    explanation:
      "A value in gcfg cannot span lines. Mount the certificate as a file of its own, and give its path.",
  },

  // YAML and JSON
  "yaml-syntax": {
    severity: "error",
    summary: "The text is not valid YAML or JSON.",
    explanation:
      "Go cannot parse the text. The message names the likely cause, and never quotes the text. A clouds.yaml or a manifest gets this code " +
      "too.",
  },
  "yaml-too-large": {
    severity: "error",
    summary: "The YAML is past a limit.",
    explanation:
      "The text is too long, is nested too deeply or has too many aliases. The message gives the limit.",
  },
  "wrong-type": {
    severity: "error",
    summary: "The value has the wrong type.",
    explanation:
      "The value does not fit its key: a quoted boolean or number, text for a list, or a list for text. The program stops at it.",
  },
  "needs-quotes": {
    severity: "error",
    summary: "Without quotes the value means something else.",
    explanation:
      "YAML takes the value for a number, a boolean, null, an anchor (&x) or a tag (!x). Put it in single quotes.",
  },
  "not-json": {
    severity: "warning",
    summary: "The file is not strict JSON.",
    explanation:
      "A JSON file has a comment, a trailing comma or unquoted text. The controller reads it as YAML, but other programs may refuse it. It " +
      "is an error if a setting is lost.",
  },
  "ignored-text": {
    severity: "warning",
    summary: "Text after the settings is ignored.",
    explanation:
      "The program reads only the first YAML document. Text after the last brace is an error, as settings were probably lost.",
  },

  // OpenStack
  "empty-network-name": {
    severity: "warning",
    summary: "A network's name is empty.",
    explanation:
      "An empty value does not unset the key, but adds a name that matches no network. It is an error if no Node gets an InternalIP. Remove " +
      "the line.",
  },
  "unsupported-by-provider": {
    severity: "warning",
    summary: "The load-balancer provider lacks the feature.",
    explanation:
      "Octavia's provider, such as ovn, does not support this setting, so load balancers that use it fail.",
  },
  "use-clouds-off": {
    severity: "warning",
    summary: "clouds.yaml is named, but not switched on.",
    explanation:
      "cloud or clouds-file is set without use-clouds = true. It is an error if the login fails for that reason.",
  },
  "missing-password": {
    severity: "error",
    summary: "A user or a trust has no password.",
    explanation: "The login names a user or a trust, but no password is set.",
  },
  "missing-user": {
    severity: "error",
    summary: "The login has no user.",
    explanation:
      "A password, or an application credential that is given by name, needs user-id, or username and its domain.",
  },
  "conflicting-user": {
    severity: "error",
    summary: "The user is given by name and by ID.",
    explanation: "A password login takes exactly one of username and user-id. Keep one.",
  },
  "missing-user-domain": {
    severity: "error",
    summary: "The user's name needs a domain.",
    explanation: "Set user-domain-name or domain-name. On most clouds it is Default.",
  },
  "conflicting-domain": {
    severity: "error",
    summary: "The domains contradict each other.",
    explanation:
      "The user's domain is given both by ID and by name, or stands beside user-id, which takes none.",
  },
  "missing-project-domain": {
    severity: "error",
    summary: "The project's name needs a domain.",
    explanation:
      "Set domain-name or tenant-domain-name, or give the project as tenant-id. The user-domain keys do not supply it.",
  },
  "missing-project": {
    severity: "warning",
    summary: "The login has no project.",
    explanation:
      "The login works only if the user has a default project. Set tenant-id or tenant-name.",
  },
  "incomplete-application-credential": {
    severity: "error",
    summary: "The application credential is incomplete.",
    explanation: "It needs its secret, and its ID or its name.",
  },
  "unscoped-token": {
    severity: "error",
    summary: "The token has no scope.",
    explanation: "A login by token needs a project. Set tenant-id.",
  },
  "expiring-token": {
    severity: "warning",
    summary: "Nothing renews the token.",
    explanation:
      "A token expires, usually within hours, and the program then cannot log in. Use an application credential.",
  },
  "missing-auth-url": {
    severity: "error",
    summary: "auth-url is not set.",
    explanation: "The program needs Keystone's URL, such as https://keystone.example.com:5000/v3.",
  },
  "invalid-auth-url": {
    severity: "error",
    summary: "auth-url is not an HTTP URL.",
    explanation:
      "Keystone's URL lacks its scheme or is malformed. Write it in full, such as https://keystone.example.com:5000/v3.",
  },
  "identity-v2": {
    severity: "error",
    summary: "auth-url names Identity v2.0.",
    explanation:
      "That API is retired, and has no domains or application credentials. End the URL in /v3. It is a warning if an old cloud may still " +
      "take the login.",
  },
  "suspicious-auth-url": {
    severity: "warning",
    summary: "auth-url does not look like Keystone's.",
    explanation: "It names another service or localhost, has too long a path, or holds a password.",
  },
  "missing-region": {
    severity: "warning",
    summary: "region is not set.",
    explanation: "On a cloud with several regions, the endpoints of any of them may be used.",
  },
  "named-global-only": {
    severity: "error",
    summary: "There is only a named [Global].",
    explanation:
      'The controller manager skips [Global "name"], which only Cinder CSI reads, and is left with no credentials. If the file is Cinder\'s, ' +
      "give cinder-csi as the consumer.",
  },
  "clouds-yaml-not-supplied": {
    severity: "warning",
    summary: "clouds.yaml was not supplied.",
    explanation:
      "The settings refer to clouds.yaml, which was not passed, so the login was not checked.",
  },
  "clouds-yaml-missing": {
    severity: "error",
    summary: "clouds.yaml does not exist.",
    explanation:
      "The credentials are to come from clouds.yaml, and there is no such file. Mount it, or remove use-clouds and cloud.",
  },
  "cloud-not-found": {
    severity: "error",
    summary: "clouds.yaml has no such cloud.",
    explanation:
      "It has no entry of that name, or several while cloud names none, or clouds-public.yaml lacks the entry's profile.",
  },
  "invalid-clouds-yaml": {
    severity: "error",
    summary: "The entry of clouds.yaml cannot be used.",
    explanation: "The entry has no auth block, or a value of the wrong kind.",
  },
  "clouds-profile-not-read": {
    severity: "warning",
    summary: "clouds-public.yaml was not supplied.",
    explanation:
      "The entry builds on a profile in that file, so what it lacks may be there, and was not checked.",
  },

  // vSphere
  "invalid-host": {
    severity: "error",
    summary: "The vCenter's address is not a bare host.",
    explanation:
      "It has a scheme, a port, a path or a space. Write the host name or the IP address alone.",
  },
  "invalid-user": {
    severity: "error",
    summary: "The user has no usable domain.",
    explanation:
      "The user is neither name@domain nor DOMAIN\\name. The CSI driver refuses that, and the controller tries it.",
  },
  "section-left-out": {
    severity: "warning",
    summary: "A section for NSX-T is dropped.",
    explanation:
      "The controller cannot decode the section and starts without it, so the parsed config leaves it out too.",
  },

  // OCI
  "oci-wrong-file": {
    severity: "error",
    summary: "This is not OCI's cloud-provider.yaml.",
    explanation: "The text is a manifest, an INI file, a single value, or empty.",
  },
  "oci-wrong-type": {
    severity: "error",
    summary: "The value has the wrong type.",
    explanation: "OCI's controller cannot decode the value. Booleans and numbers take no quotes.",
  },
  "oci-missing-key": {
    severity: "error",
    summary: "A key that OCI needs is not set.",
    explanation:
      "A login is incomplete, load balancers lack both vcn and subnet1, or metrics lacks a key other than prefix.",
  },
  "oci-conflicting-logins": {
    severity: "error",
    summary: "Two logins exclude each other.",
    explanation: "useInstancePrincipals and useWorkloadIdentity cannot both be true. Keep one.",
  },
  "oci-invalid-mode": {
    severity: "error",
    summary: "The mode for security lists is not known.",
    explanation: "securityListManagementMode must be exactly All, Frontend or None.",
  },
  "oci-invalid-private-key": {
    severity: "error",
    summary: "The private key cannot be loaded.",
    explanation:
      "auth.key takes PEM text with its line breaks: not a path, base64, a public key or an SSH key.",
  },
  "oci-unknown-key": {
    severity: "warning",
    summary: "The key is not known.",
    explanation:
      "OCI's controller skips the key. The hint gives the nearest name, or the block where it belongs.",
  },
  "oci-repeated-key": {
    severity: "warning",
    summary: "The key is written twice.",
    explanation: "The last value wins, and repeated blocks are merged. Keep one.",
  },
  "oci-deprecated-key": {
    severity: "warning",
    summary: "The key is deprecated.",
    explanation:
      "It still works. useInstancePrincipals, compartment and regionKey now belong at the top level, and disableSecurityListManagement is " +
      "now the mode None.",
  },
  "oci-extra-document": {
    severity: "warning",
    summary: "Text after the settings is ignored.",
    explanation: "Only the first YAML document is read. Other text after the settings is an error.",
  },
  "oci-left-to-metadata": {
    severity: "warning",
    summary: "A setting is left to the instance's metadata.",
    explanation:
      "Without compartment or auth.region, the controller asks the instance that it runs on, and stops if it gets no answer.",
  },
  "oci-passphrase-ignored": {
    severity: "warning",
    summary: "auth.passphrase has no effect.",
    explanation:
      "The controller deprecates key_passphrase, yet unlocks the key with that alone. Give both the same value.",
  },
  "oci-suspicious-value": {
    severity: "warning",
    summary: "OCI is unlikely to take the value.",
    explanation:
      "It is a name or the wrong kind of OCID, a malformed fingerprint, a damaged key, the same subnet twice, or a negative rate limit.",
  },
} as const satisfies CodeTable;

/** The code of a diagnostic about a config. */
export type ConfigCode = keyof typeof CONFIG_CODES | keyof typeof COMMON_CODES;
