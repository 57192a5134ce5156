import type { BodyOf, Principal } from "@checkrein/gateway/api";
import { type UseMutationResult, useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { navigate } from "wouter/use-browser-location";
import { setSession } from "../api/client.ts";
import { queries } from "../api/queries.ts";
import { postJson } from "../api/request.ts";
import { Input } from "../ui/fields.tsx";
import { ErrorNotice, Loading } from "../ui/states.tsx";
import { finishOidcSignIn, startOidcSignIn } from "./oidc.ts";

function useSignIn(): UseMutationResult<Principal, Error, BodyOf<"signIn">> {
  return useMutation({
    mutationFn: (credential: BodyOf<"signIn">) => postJson<"signIn">("/v1/session", credential),
    onSuccess(principal) {
      setSession(principal);
      // This also removes a link's token from the address bar and the history.
      if (location.pathname === "/sign-in") navigate("/", { replace: true });
    },
  });
}

export function LinkSignIn({ token }: { token: string }): ReactNode {
  const { mutate, error } = useSignIn();
  useEffect(() => mutate({ token }), [mutate, token]);
  return error ? <SignIn initialError={error} /> : <Loading />;
}

/** Handles the identity provider's redirect. */
export function OidcSignIn({ onSignedIn }: { onSignedIn: () => void }): ReactNode {
  const { mutate, error } = useMutation({
    mutationFn: finishOidcSignIn,
    onSuccess(principal) {
      setSession(principal);
      onSignedIn();
    },
  });
  useEffect(() => mutate(), [mutate]);
  return error ? <SignIn initialError={error} onSignedIn={onSignedIn} /> : <Loading />;
}

export function SignIn({
  initialError,
  onSignedIn,
}: {
  initialError?: Error;
  onSignedIn?: () => void;
}): ReactNode {
  const hasOidc = useQuery(queries.session).data?.oidc;
  const signIn = useSignIn();
  const oidc = useMutation({ mutationFn: startOidcSignIn });
  const error =
    signIn.isIdle && oidc.isIdle
      ? initialError
      : (signIn.submittedAt > oidc.submittedAt ? signIn : oidc).error;
  return (
    <main className="sign-in">
      <title>Sign in · Checkrein</title>
      <img src="/icon.svg" alt="" width={44} height={44} />
      <h1>Sign in to Checkrein</h1>
      <form
        className="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          signIn.mutate(
            { key: String(new FormData(event.currentTarget).get("key")) },
            { onSuccess: onSignedIn },
          );
        }}
      >
        <ErrorNotice error={error} />
        {hasOidc && (
          <>
            <button
              type="button"
              className="button primary large"
              disabled={oidc.isPending}
              onClick={() => oidc.mutate()}
            >
              Continue with single sign-on
            </button>
            <p className="separator muted">or</p>
          </>
        )}
        {/* For password managers, which store a password under a user name. */}
        <input hidden readOnly autoComplete="username" value="Checkrein key" />
        <Input
          label="Your key"
          name="key"
          type="password"
          placeholder="ckr_…"
          autoComplete="current-password"
          autoFocus={!hasOidc}
          required
        />
        <button
          type="submit"
          className={hasOidc ? "button large" : "button primary large"}
          disabled={signIn.isPending}
        >
          Sign in
        </button>
      </form>
      <p className="muted" hidden={hasOidc}>
        An admin can create a key for you. On a new gateway, open the link that <code>checkrein serve</code>{" "}
        printed.
      </p>
    </main>
  );
}
