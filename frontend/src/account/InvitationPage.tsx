import { useEffect, useState } from "preact/hooks";
import { answer, api } from "~/api/client";
import { useResource } from "~/api/hooks";
import { LinkButton } from "~/ui/Button";
import { ErrorNotice } from "~/ui/Notice";
import { Loading } from "~/ui/States";
import { Door } from "./Door";
import { PasswordForm } from "./PasswordForm";

/** The secret follows the #, which keeps it out of the logs of the server and its proxy. */
export function InvitationPage() {
  const [hash, setHash] = useState(location.hash);
  // Another invitation pasted into this tab differs only there, so the browser does not load the page again.
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return <Invitation key={hash} secret={hash.slice(1)} />;
}

function Invitation({ secret }: { secret: string }) {
  const headers = { Authorization: `Bearer ${secret}` };
  const { data: invited, error } = useResource(() => answer(api.GET("/api/v1/auth/invitation", { headers })), headers);
  async function accept(password: string) {
    await answer(api.POST("/api/v1/auth/invitation", { headers, body: { password } }));
    location.replace("/");
  }
  if (error) {
    return (
      <Door title="This link does not work">
        <ErrorNotice error={error} />
        <LinkButton href="/">Go to sign in</LinkButton>
      </Door>
    );
  }
  if (!invited) return <Loading />;
  return (
    <Door title="Choose a password">
      <p class="muted wraps">
        Welcome. Your user name is <strong>{invited.name}</strong>.
      </p>
      <PasswordForm verb="Save and sign in" save={accept}>
        <input hidden readOnly autocomplete="username" value={invited.name} />
      </PasswordForm>
    </Door>
  );
}
